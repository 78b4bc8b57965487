extension Unicode.Scalar {
    package var isControl: Bool { value < 0x20 || (0x7f...0x9f).contains(value) }

    /// "U+00A0".
    package var codePoint: String { "U+" + value.hex(width: 4).uppercased() }

    /// Separators and direction overrides, with which text could rearrange a log or a terminal.
    fileprivate var rearrangesText: Bool { (0x2028...0x202e).contains(value) || (0x2066...0x2069).contains(value) }
}

extension StringProtocol {
    package var trimmed: String {
        var scalars = Substring(self).unicodeScalars
        while scalars.first?.properties.isWhitespace == true { scalars.removeFirst() }
        while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
        return String(scalars)
    }

    /// The text with control characters spelled out, so that it cannot act on a terminal or forge a log line.
    package var printable: String {
        var result = ""
        for scalar in unicodeScalars {
            if scalar.isControl || scalar.rearrangesText {
                result += "\\u{\(scalar.value.hex(width: 1))}"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// Someone else's text as a message shows it: printable, in quotes, and cut short if it is long.
    package var quoted: String {
        let start = String(String.UnicodeScalarView(unicodeScalars.prefix(80)))
        return "'\(start.printable)\(start.utf8.count < utf8.count ? "..." : "")'"
    }

    /// A path as one word of a shell command.
    package var shellPath: String {
        let path = (first == "-" ? "./" : "") + printable
        let isPlain = path.utf8.allSatisfy { $0.isDigit || (97...122).contains($0 | 32) || "/._-".utf8.contains($0) }
        return isPlain ? path : "'" + path.replacing { $0 == "'" ? #"'\''"# : nil } + "'"
    }

    /// 16 hexadecimal digits that stand for the text (FNV-1a). Unlike `hashValue`, they are the same in every process.
    package var digest: String {
        utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }.hex(width: 16)
    }

    package func padded(to width: Int, with filler: Character) -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }

    package func column(_ width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - count)) }

    /// The rest of the text, if it starts with `prefix`.
    package func after(_ prefix: String) -> String? {
        utf8.starts(with: prefix.utf8) ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
    }

    package func replacing(scalars replacement: (Unicode.Scalar) -> String?) -> String {
        unicodeScalars.reduce(into: "") { $0 += replacement($1) ?? String($1) }
    }
}

extension BidirectionalCollection<String> {
    /// "a, b or c".
    package func listed(with conjunction: String = "or") -> String {
        guard count > 1, let last else { return joined() }
        return dropLast().joined(separator: ", ") + " \(conjunction) " + last
    }
}
