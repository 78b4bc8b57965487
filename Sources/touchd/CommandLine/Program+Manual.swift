import TouchValues

extension Program {
    /// The main manual page, or that of one command, in roff.
    func manual(for command: Command?) -> String {
        guard let command else {
            let lists = groups.map {
                ".SS \($0.key)\n" + Self.terms($0.value.map { ("touchd-\($0.name)(1)", $0.summary) })
            }
            return header("touchd", summary, usage: "touchd COMMAND [OPTIONS]") + ".SH COMMANDS\n" + lists.joined()
                + reference.map { ".SH \($0.key)\n" + Self.terms($0.value.map { ($0.key, $0.value) }) }.joined()
                + ".SH SEE ALSO\n.BR touchd\\-regions (5),\n.BR touchd\\-bindings (5)\n"
        }
        let options =
            command.options.isEmpty ? "" : ".SH OPTIONS\n" + Self.terms(command.options.map { ($0.spelling, $0.help) })
        return header("touchd-\(command.name)", command.summary, usage: command.usage)
            + ".SH DESCRIPTION\n\(Self.roff(command.details))\n" + options
            + ".SH EXAMPLES\n" + Self.terms(command.examples.map { ($0.key, $0.value) })
            + ".SH SEE ALSO\n.BR touchd (1)\n"
    }

    private func header(_ name: String, _ summary: String, usage: String) -> String {
        """
        .TH \(name.uppercased()) 1 "" "touchd \(version)" "touchd manual"
        .ad l
        .SH NAME
        \(name) \\- \(Self.roff(summary))
        .SH SYNOPSIS
        \\fB\(Self.roff(usage))\\fR

        """
    }

    private static func terms(_ rows: [(String, String)]) -> String {
        rows.map { ".TP\n\\fB\(roff($0))\\fR\n\(roff($1))\n" }.joined()
    }

    private static func roff(_ text: String) -> String {
        text.replacing { ["\\": "\\e", "-": "\\-", "'": "\\(aq", "~": "\\(ti", "\n": " "][$0] }
    }
}
