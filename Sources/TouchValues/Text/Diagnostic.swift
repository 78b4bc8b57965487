/// A place in a text, counted from 1. Columns count characters.
package struct Mark: Hashable, Comparable, Sendable {
    package var line: Int
    package var column: Int

    package static let start = Mark(line: 1, column: 1)

    package init(line: Int, column: Int) {
        self.line = line
        self.column = column
    }

    /// The place of a byte in UTF-8 text.
    package init(offset: Int, in bytes: [UInt8]) {
        self = .start
        for index in bytes.indices.prefix(max(0, offset)) { advance(over: index, in: bytes) }
    }

    package mutating func advance(over index: Int, in bytes: [UInt8]) {
        let byte = bytes[index]
        if byte == 10 || (byte == 13 && (index + 1 == bytes.count || bytes[index + 1] != 10)) {
            self = Mark(line: line + 1, column: 1)
        } else if byte & 0xc0 != 0x80 {
            column += 1
        }
    }

    package static func < (left: Mark, right: Mark) -> Bool { (left.line, left.column) < (right.line, right.column) }
}

/// Something wrong with a file: what it is, and what to write instead.
package struct Diagnostic: Error, Hashable, Sendable {
    package enum Severity: String, Sendable {
        case error, warning
    }

    package var severity: Severity
    package var mark: Mark
    package var message: String
    /// Set where it is about another file than the one that was asked for.
    package var file: String?

    package init(_ message: String, at mark: Mark = .start, severity: Severity = .error) {
        self.severity = severity
        self.mark = mark
        self.message = message
    }

    package func described(in file: String) -> String {
        "\((self.file ?? file).printable):\(mark.line):\(mark.column): \(severity.rawValue): \(message)"
    }
}
