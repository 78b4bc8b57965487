import Glibc

/// A shell pattern for `fnmatch`: `*`, `?`, `[a-z]`, `[!a-z]` and `\`. It always matches its own text, brackets and all.
package struct Glob: Equatable, Sendable {
    package let pattern: String
    /// The pattern as `fnmatch` has to get it.
    private let escaped: String

    /// Region files and bindings take `\` and `[` within brackets, and `\` at the end, for themselves.
    package init(_ pattern: String) {
        var escaped = ""
        var rest = ArraySlice(pattern.unicodeScalars)
        let lastBracket = rest.lastIndex(of: "]") ?? -1
        while let scalar = rest.popFirst() {
            let members = rest.dropFirst(rest.first == "!" || rest.first == "^" ? 2 : 1)
            if scalar == "[" && members.startIndex <= lastBracket, let end = members.firstIndex(of: "]") {
                escaped += "[" + rest[...end].map { $0 == "\\" || $0 == "[" ? "\\\($0)" : "\($0)" }.joined()
                rest = rest[(end + 1)...]
            } else if scalar == "*" || scalar == "?" {
                escaped.unicodeScalars.append(scalar)
            } else {
                escaped += Self.escaping(String(scalar == "\\" ? rest.popFirst() ?? scalar : scalar))
            }
        }
        self.pattern = pattern
        self.escaped = escaped
    }

    package func matches(_ text: String) -> Bool {
        // Where characters do not match, glibc tries bytes, and so takes "é" for "??". The prefixes match only as characters.
        text == pattern
            || (!pattern.utf8.contains(0) && CLocale.withUTF8 { fnmatch("?:" + escaped, "é:" + text, 0) == 0 })
    }

    /// A bound on the steps that `matches` takes. What follows a `*` may be tried at each place of the text.
    package func cost(on text: String) -> Int {
        pattern.utf8.count + text.utf8.count * max(pattern.utf8.drop { $0 != UInt8(ascii: "*") }.count, 1)
    }

    /// The pattern that matches just `text`.
    package static func escaping(_ text: String) -> String {
        text.replacing { "*?[\\".unicodeScalars.contains($0) ? "\\\($0)" : nil }
    }
}
