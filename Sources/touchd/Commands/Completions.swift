import TouchTools

extension Command {
    static var completions: Command {
        Command(
            "completions", "Print completions for bash, zsh or fish", operands: ["SHELL"],
            details: "The package and 'make install' put these in place.",
            examples: ["source <(touchd completions bash)": "Complete touchd's commands in this shell"]
        ) { arguments throws(CommandError) in
            guard let shell = Shell(rawValue: arguments.operands[0]) else {
                throw .usage("SHELL must be bash, zsh or fish")
            }
            try Console.write(Program.touchd.completions(for: shell))
        }
    }

}
