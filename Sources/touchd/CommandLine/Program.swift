import TouchTools
import TouchValues

/// All commands, and the texts that describe them.
struct Program: Sendable {
    let summary: String
    let version: String
    let groups: KeyValuePairs<String, [Command]>
    /// Sections of the main manual page, as terms and what they mean.
    let reference: KeyValuePairs<String, KeyValuePairs<String, String>>

    init(
        summary: String, version: String, groups: KeyValuePairs<String, [Command]>,
        reference: KeyValuePairs<String, KeyValuePairs<String, String>>
    ) {
        self.summary = summary
        self.version = version
        self.groups = groups
        self.reference = reference
    }

    var commands: [Command] { groups.flatMap(\.value) }

    func command(named name: String) throws(CommandError) -> Command {
        if let command = commands.first(where: { $0.name == name }) { return command }
        let nearest = Spelling.nearest(to: name, among: commands.map(\.name) + ["help", "--version"])
        throw .usage("there is no command \(name.quoted)" + (nearest.map { "; did you mean '\($0)'?" } ?? ""))
    }

    var help: String {
        let lists = groups.map { title, commands in
            "\(title):\n" + Self.table(commands.map { ($0.name, $0.summary) }, width: 12)
        }
        let end = "'touchd COMMAND --help' has options and examples. Try 'touchd demo' first.\n"
        return (["touchd: \(summary)\n", "Usage: touchd COMMAND [OPTIONS]\n       touchd --version\n"] + lists + [end])
            .joined(separator: "\n")
    }

    func help(for command: Command) -> String {
        let options = command.options.map { ($0.spelling, $0.help) } + [("--help", "Show this help")]
        let examples = command.examples.map { "  # \($0.value)\n  \($0.key)\n" }
        return [
            "\(command.summary)\n", "Usage: \(command.usage)\n", Self.wrap(command.details, indent: 0) + "\n",
            "Options:\n" + Self.table(options, width: options.map(\.0.count).max() ?? 0),
            "Examples:\n" + examples.joined(separator: "\n"),
        ].joined(separator: "\n")
    }

    private static func table(_ rows: [(String, String)], width: Int) -> String {
        rows.map { "  \($0.column(width))  \(wrap($1, indent: width + 4))\n" }.joined()
    }

    private static func wrap(_ text: String, indent: Int) -> String {
        var lines = [""]
        for word in text.split(whereSeparator: \.isWhitespace) {
            let last = lines[lines.count - 1]
            if !last.isEmpty && indent + last.count + word.count >= 80 {
                lines.append(String(word))
            } else {
                lines[lines.count - 1] += (last.isEmpty ? "" : " ") + word
            }
        }
        return lines.joined(separator: "\n" + "".column(indent))
    }
}
