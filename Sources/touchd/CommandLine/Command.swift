import TouchTools

/// A subcommand. The parser, the help, the manual pages and the completions are all made from these.
struct Command: Sendable {
    struct Option: Sendable {
        let name: String
        /// What its value is called; nil for a flag.
        let value: String?
        let help: String
        let isRepeatable: Bool
        /// Words that the shell may offer for it.
        let choices: [String]

        init(
            _ name: String, _ value: String? = nil, _ help: String, repeats: Bool = false, choices: [String] = []
        ) {
            self.name = name
            self.value = value
            self.help = help
            isRepeatable = repeats
            self.choices = choices
        }

        var spelling: String { "--\(name)" + (value.map { " \($0)" } ?? "") }
        var takesPath: Bool { ["FILE", "REC", "PATH", "NODE", "TTY"].contains(value) }
    }

    let name: String
    let summary: String
    /// The operands as the help shows them, such as `REC`, `[FILE]` or `NAME...`.
    let operands: [String]
    let details: String
    let options: [Option]
    let examples: KeyValuePairs<String, String>
    let action: @Sendable (Arguments) throws(CommandError) -> Void

    init(
        _ name: String, _ summary: String, operands: [String] = [], details: String, options: [Option] = [],
        examples: KeyValuePairs<String, String>, run: @escaping @Sendable (Arguments) throws(CommandError) -> Void
    ) {
        self.name = name
        self.summary = summary
        self.operands = operands
        self.details = details
        self.options = options
        self.examples = examples
        action = run
    }

    var usage: String {
        (["touchd", name] + (options.isEmpty ? [] : ["[OPTIONS]"]) + operands).joined(separator: " ")
    }
}
