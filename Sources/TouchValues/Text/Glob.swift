import Glibc

/// A shell pattern for `fnmatch`: `*`, `?`, `[a-z]`, `[!a-z]` and `\`. It always matches its own text, brackets and all.
package struct Glob: Equatable, Sendable {
    package let pattern: String
    /// The pattern as `fnmatch` has to get it.
    private let escaped: String
    /// The stretches of plain text between its wildcards.
    private let literals: [String]

    /// Region files and bindings have always taken `\` and `[` within brackets, and `\` at the end, for themselves.
    package init(_ pattern: String) {
        var (escaped, literals) = ("", [""])
        var rest = ArraySlice(pattern.unicodeScalars)
        let lastBracket = rest.lastIndex(of: "]") ?? -1
        while let scalar = rest.popFirst() {
            let members = rest.dropFirst(rest.first == "!" || rest.first == "^" ? 2 : 1)
            if scalar == "[" && members.startIndex <= lastBracket, let end = members.firstIndex(of: "]") {
                escaped += "[" + rest[...end].map { $0 == "\\" || $0 == "[" ? "\\\($0)" : "\($0)" }.joined()
                rest = rest[(end + 1)...]
                literals.append("")
            } else if scalar == "*" || scalar == "?" {
                escaped.unicodeScalars.append(scalar)
                literals.append("")
            } else {
                let literal = String(scalar == "\\" ? rest.popFirst() ?? scalar : scalar)
                escaped += Self.escaping(literal)
                literals[literals.count - 1] += literal
            }
        }
        (self.pattern, self.escaped, self.literals) = (pattern, escaped, literals.filter { !$0.isEmpty })
    }

    package func matches(_ text: String) -> Bool {
        // Where characters do not match, glibc tries bytes, and so takes "é" for "??". The prefixes match only as characters.
        text == pattern || (mayMatch(text) && CLocale.withUTF8 { fnmatch("?:" + escaped, "é:" + text, 0) == 0 })
    }

    /// A bound on the steps that `matches` takes, which is the product of the lengths where it has to backtrack.
    package func cost(on text: String) -> Int {
        text.utf8.count * (pattern.utf8.contains(UInt8(ascii: "*")) && mayMatch(text) ? pattern.utf8.count : 1)
    }

    /// The pattern that matches just `text`.
    package static func escaping(_ text: String) -> String {
        text.replacing { "*?[\\".unicodeScalars.contains($0) ? "\\\($0)" : nil }
    }

    /// This takes linear time, and spares `fnmatch` nearly every text that does not match.
    private func mayMatch(_ text: String) -> Bool {
        !pattern.utf8.contains(0) && text.withCString { text in literals.allSatisfy { strstr(text, $0) != nil } }
    }
}
