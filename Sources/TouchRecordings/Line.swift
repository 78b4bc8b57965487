import TouchCore
import TouchValues

/// One line of a recording, and a cursor in it.
struct Line {
    let number: Int
    /// Whether the line had an ending. A last line without one may have been cut off.
    let isTerminated: Bool
    private let bytes: ArraySlice<UInt8>
    let endsWithFence: Bool
    private var position: Int

    init(_ bytes: ArraySlice<UInt8>, number: Int, isTerminated: Bool) {
        self.bytes =
            bytes.last == UInt8(ascii: "`") ? bytes.dropLast(bytes.reversed().prefix { $0 == bytes.last }.count) : bytes
        endsWithFence = self.bytes.count < bytes.count
        self.number = number
        self.isTerminated = isTerminated
        position = bytes.startIndex
    }

    var rest: String { String(decoding: bytes[position...], as: UTF8.self).trimmed }

    /// The text between the first quote and the last, which recorders do not escape.
    var quotedRest: String {
        let quote = UInt8(ascii: "\"")
        guard let first = bytes[position...].firstIndex(of: quote), let last = bytes.lastIndex(of: quote), first < last
        else { return rest }
        return String(decoding: bytes[first + 1..<last], as: UTF8.self)
    }

    /// Whether nothing but space, or a comment, is left.
    var isAtEnd: Bool {
        var copy = self
        return copy.take("#") || copy.position == bytes.endIndex
    }

    /// Whether the line was visibly cut short, by Ctrl-C or by whoever pasted it.
    var isElided: Bool {
        var (first, second, third) = (self, self, self)
        return first.seek("^C") || second.seek("...") || third.seek("…")
    }

    /// The words before the cursor, with one space between them.
    var skipped: [UInt8] {
        Array(
            String(decoding: bytes[..<position], as: UTF8.self).split(whereSeparator: \.isWhitespace).joined(
                separator: " "
            ).utf8)
    }

    /// Whether the cursor is within a word.
    var followsLetter: Bool { position > bytes.startIndex && Self.digit(bytes[position - 1]) ?? 0 > 9 }

    /// How many numbers, in decimal or hexadecimal, come before `end`, a comment or the line's end. 0 if another word does.
    func numberCount(upTo end: StaticString = "#") -> Int {
        var (line, count) = (self, 0)
        while !line.isAtEnd && !line.take(end) {
            let number = bytes[line.position...].prefix { Self.digit($0) ?? 16 < 16 || "-.,".utf8.contains($0) }
            guard !number.isEmpty else { return 0 }
            line.position = number.endIndex
            count += 1
        }
        return count
    }

    /// The line from the first place at which `isFound` holds.
    func firstPlace(where isFound: (Line) -> Bool) -> Line? {
        var line = self
        for start in position..<bytes.endIndex where !bytes[start].isSpace && bytes[start] < 0x80 {
            line.position = start
            if isFound(line) { return line }
        }
        return nil
    }

    /// Moves past text that is like `model`, but for its space and the values of its numbers, as in a line number.
    mutating func take(like model: [UInt8]) -> Bool {
        var (copy, model) = (self, model[...])
        while let wanted = model.popFirst() {
            copy.skipSpace()
            if wanted.isSpace { continue }
            let run = bytes[copy.position...].prefix { wanted.isDigit ? $0.isDigit : $0 == wanted }
            guard !run.isEmpty else { return false }
            copy.position += wanted.isDigit ? run.count : 1
            if wanted.isDigit { model = model.drop(while: \.isDigit) }
        }
        self = copy
        return true
    }

    /// Like `take`, but only if a number follows. Prose starts with the same words as a header's lines do.
    mutating func take(numbered word: StaticString) -> Bool {
        var copy = self
        guard copy.take(word) else { return false }
        let start = copy.position
        _ = copy.take("-")
        guard copy.position < bytes.endIndex && bytes[copy.position].isDigit else { return false }
        position = start
        return true
    }

    /// Like `take`, but only if a word of hexadecimal digits follows.
    mutating func take(hexadecimal word: StaticString) -> Bool {
        var copy = self
        guard copy.take(word) else { return false }
        copy.skipSpace()
        let next = bytes[copy.position...].prefix { !$0.isSpace }
        guard next.count >= 2 && next.allSatisfy({ Self.digit($0) ?? 16 < 16 }) else { return false }
        position = copy.position
        return true
    }

    func starts(with words: StaticString...) -> Bool {
        words.contains { word in
            var copy = self
            return copy.take(word)
        }
    }

    /// Moves past space and `word`, if that comes next.
    mutating func take(_ word: StaticString) -> Bool {
        skipSpace()
        guard matches(word, at: position) else { return false }
        position += word.utf8CodeUnitCount
        return true
    }

    /// Moves past the next `word`, wherever it is.
    mutating func seek(_ word: StaticString) -> Bool {
        guard let start = (position..<bytes.endIndex).first(where: { matches(word, at: $0) }) else { return false }
        position = start + word.utf8CodeUnitCount
        return true
    }

    mutating func integer<Value: FixedWidthInteger>(_ name: StaticString, radix: Int64 = 10) throws(Diagnostic) -> Value
    {
        skipSpace()
        let start = position
        let sign: Int64 = take("-") ? -1 : 1
        if radix == 16 { _ = take("0x") }
        let firstDigit = position
        var value: Int64 = 0
        while position < bytes.endIndex, let digit = Self.digit(bytes[position]), digit < radix, value < 1 << 56 {
            value = value * radix + digit
            position += 1
        }
        let isClosed = position == bytes.endIndex || Self.digit(bytes[position]) == nil
        guard position > firstDigit, isClosed, let result = Value(exactly: sign * value) else {
            position = start
            throw expected(
                "\(name) as a \(radix == 16 ? "hexadecimal" : "decimal") number that fits \(Value.bitWidth) bits")
        }
        return result
    }

    /// Seconds, a point, and up to six decimals that count.
    mutating func time() throws(Diagnostic) -> Instant {
        let seconds: Int64 = try integer("a time")
        guard take(".") || take(","), position < bytes.endIndex, bytes[position].isDigit else {
            throw expected("a time such as 12.000345")
        }
        var (microseconds, unit): (Int64, Int64) = (0, 100_000)
        while position < bytes.endIndex && bytes[position].isDigit {
            microseconds += Int64(bytes[position] - 48) * unit
            (position, unit) = (position + 1, unit / 10)
        }
        return Instant(seconds: seconds, microseconds: microseconds)
    }

    /// A bracketed list of decimal numbers.
    mutating func list<Value: FixedWidthInteger>(_ name: StaticString) throws(Diagnostic) -> [Value] {
        guard take("[") else { throw expected("\(name) in square brackets") }
        var values: [Value] = []
        while !take("]") {
            values.append(try integer(name))
            _ = take(",")
        }
        return values
    }

    func expected(_ wanted: String) -> Diagnostic {
        let word = String(decoding: bytes[position...].drop { $0.isSpace }.prefix { !$0.isSpace }, as: UTF8.self)
        return Diagnostic(
            "expected \(wanted), but found \(word.isEmpty ? "the end of the line" : word.quoted)",
            at: Mark(line: number, column: position - bytes.startIndex + 1))
    }

    /// Web pages indent with no-break spaces.
    private mutating func skipSpace() {
        while position < bytes.endIndex {
            if bytes[position].isSpace {
                position += 1
            } else if bytes[position] == 0xc2 && position + 1 < bytes.endIndex && bytes[position + 1] == 0xa0 {
                position += 2
            } else {
                return
            }
        }
    }

    private func matches(_ word: StaticString, at start: Int) -> Bool {
        word.withUTF8Buffer { word in
            start + word.count <= bytes.endIndex && word.indices.allSatisfy { word[$0] == bytes[start + $0] }
        }
    }

    /// Letters count too, so that `12x` is no number.
    private static func digit(_ byte: UInt8) -> Int64? {
        byte.isDigit ? Int64(byte - 48) : (97...122).contains(byte | 32) ? Int64(byte | 32) - 87 : nil
    }
}
