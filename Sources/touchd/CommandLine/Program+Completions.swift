import TouchValues

enum Shell: String, Sendable {
    case bash, zsh, fish
}

extension Program {
    func completions(for shell: Shell) -> String {
        switch shell {
        case .bash: bash
        case .zsh: zsh
        case .fish: fish
        }
    }

    private var bash: String {
        let words = commands.map {
            "        \($0.name)) words='\(($0.options.map { "--\($0.name)" } + ["--help"]).joined(separator: " "))' ;;"
        }
        let choices = commands.flatMap { command in
            command.options.filter { !$0.choices.isEmpty }.map {
                "        '\(command.name) --\($0.name)') words='\($0.choices.joined(separator: " "))' ;;"
            }
        }
        return """
            _touchd() {
                local word=${COMP_WORDS[COMP_CWORD]} words=
                if [[ $COMP_CWORD == 1 ]]; then
                    words='\(commands.map(\.name).joined(separator: " ")) --help --version'
                elif [[ $word == -* ]]; then
                    case ${COMP_WORDS[1]} in
            \(words.joined(separator: "\n"))
                    esac
                else
                    case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}" in
            \(choices.joined(separator: "\n"))
                    esac
                fi
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
            }
            complete -o default -F _touchd touchd

            """
    }

    private var zsh: String {
        func plain(_ text: String) -> String { text.replacing { ["'": "'\\''", "[": "(", "]": ")", ":": "\\:"][$0] } }
        let cases = commands.map { command in
            let options = command.options.map { option in
                let action =
                    option.takesPath
                    ? "_files" : option.choices.isEmpty ? " " : "(\(option.choices.joined(separator: " ")))"
                return
                    "'\(option.isRepeatable ? "*" : "")--\(option.name)[\(plain(option.help))]\(option.value.map { ":\($0):\(action)" } ?? "")'"
            }
            let specs = options + ["'--help[Show help]'"] + (command.operands.isEmpty ? [] : ["'*:file:_files'"])
            return "    \(command.name)) _arguments \(specs.joined(separator: " ")) ;;"
        }
        return """
            #compdef touchd
            if (( CURRENT == 2 )); then
                local -a subcommands=(\(commands.map { "'\($0.name):\(plain($0.summary))'" }.joined(separator: " ")))
                _describe command subcommands
                return
            fi
            shift words
            (( CURRENT-- ))
            case $words[1] in
            \(cases.joined(separator: "\n"))
            esac

            """
    }

    private var fish: String {
        func quoted(_ text: String) -> String {
            "'" + text.replacing { $0 == "'" || $0 == "\\" ? "\\\($0)" : nil } + "'"
        }
        return commands.flatMap { command in
            ["complete -c touchd -f -n __fish_use_subcommand -a \(command.name) -d \(quoted(command.summary))\n"]
                + command.options.map { option in
                    let value =
                        option.value == nil
                        ? "" : option.takesPath ? " -r" : " -x -a '\(option.choices.joined(separator: " "))'"
                    return
                        "complete -c touchd -n '__fish_seen_subcommand_from \(command.name)' -l \(option.name)\(value) -d \(quoted(option.help))\n"
                }
        }.joined()
    }
}
