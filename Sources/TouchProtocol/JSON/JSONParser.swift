import TouchValues

/// Reads one JSON value, exactly as RFC 8259 has it.
package struct JSONParser {
    private static let words = ["true", "false", "null"]

    private let bytes: [UInt8]
    private var position = 0
    private var mark = Mark.start
    private var count = 0

    package static func parse(_ bytes: [UInt8]) throws(Diagnostic) -> JSON {
        var parser = JSONParser(bytes: bytes)
        let node = try parser.value(depth: 0)
        parser.skipSpace()
        guard parser.next == nil else { throw parser.expected("nothing more") }
        return node
    }

    private var next: UInt8? { position < bytes.count ? bytes[position] : nil }

    private mutating func advance() {
        mark.advance(over: position, in: bytes)
        position += 1
    }

    private mutating func skipSpace() {
        while let byte = next, byte == 32 || byte == 9 || byte == 10 || byte == 13 { advance() }
    }

    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard next == UInt8(ascii: character) else { return false }
        advance()
        return true
    }

    private func expected(_ wanted: String) -> Diagnostic {
        let found = String(decoding: bytes[position...].prefix(12), as: UTF8.self)
        return Diagnostic("expected \(wanted), but found \(found.isEmpty ? "the end" : found.quoted)", at: mark)
    }

    private mutating func value(depth: Int) throws(Diagnostic) -> JSON {
        skipSpace()
        let start = mark
        count += 1
        guard count <= JSON.maxCount else { throw .tooManyNodes(at: start) }
        guard depth <= JSON.maxDepth else { throw .tooDeep(at: start) }
        if take("{") { return JSON(.map(try entries(depth: depth)), at: start) }
        if take("[") { return JSON(.list(try items(depth: depth)), at: start) }
        if take("\"") { return JSON(.scalar(try string(), isQuoted: true), at: start) }
        for word in Self.words where bytes[position...].starts(with: word.utf8) {
            for _ in word.utf8 { advance() }
            return JSON(word == "null" ? .null : .scalar(word, isQuoted: false), at: start)
        }
        return JSON(.scalar(try number(), isQuoted: false), at: start)
    }

    private mutating func items(depth: Int) throws(Diagnostic) -> [JSON] {
        var items: [JSON] = []
        skipSpace()
        if take("]") { return items }
        repeat {
            items.append(try value(depth: depth + 1))
            skipSpace()
        } while take(",")
        guard take("]") else { throw expected("',' or ']'") }
        return items
    }

    private mutating func entries(depth: Int) throws(Diagnostic) -> [JSON.Entry] {
        var entries: [JSON.Entry] = []
        skipSpace()
        if take("}") { return entries }
        repeat {
            skipSpace()
            let start = mark
            guard take("\"") else { throw expected("a key in double quotes") }
            let key = try string()
            count += 1
            skipSpace()
            guard take(":") else { throw expected("':'") }
            entries.append(JSON.Entry(key: key, mark: start, value: try value(depth: depth + 1)))
            skipSpace()
        } while take(",")
        guard take("}") else { throw expected("',' or '}'") }
        return entries
    }

    private mutating func number() throws(Diagnostic) -> String {
        let start = position
        _ = take("-")
        if !take("0") { try digits(or: "a value") }
        if take(".") { try digits(or: "a digit") }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits(or: "a digit")
        }
        return String(decoding: bytes[start..<position], as: UTF8.self)
    }

    private mutating func digits(or wanted: String) throws(Diagnostic) {
        guard next?.isDigit == true else { throw expected(wanted) }
        while next?.isDigit == true { advance() }
    }

    private mutating func string() throws(Diagnostic) -> String {
        let start = mark
        // Most text is plain ASCII, which needs neither unescaping nor validating.
        let plain = bytes[position...].prefix {
            $0 >= 32 && $0 < 127 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
        }
        (position, mark.column) = (plain.endIndex, mark.column + plain.count)
        if take("\"") { return String(decoding: plain, as: UTF8.self) }
        var text = Array(plain)
        while !take("\"") {
            guard let byte = next, byte >= 32 else { throw expected("a closing quote") }
            advance()
            if byte == UInt8(ascii: "\\") { text += try escape().utf8 } else { text.append(byte) }
        }
        guard let valid = String(validating: text, as: UTF8.self) else {
            throw Diagnostic("this text is not UTF-8", at: start)
        }
        return valid
    }

    private mutating func escape() throws(Diagnostic) -> Unicode.Scalar {
        for (letter, meaning) in zip("\"\\/bfnrt".unicodeScalars, "\"\\/\u{8}\u{c}\n\r\t".unicodeScalars) {
            if take(letter) { return meaning }
        }
        var value = try codeUnit()
        if (0xd800..<0xdc00).contains(value) && bytes[position...].starts(with: "\\u".utf8) {
            advance()
            let low = try codeUnit()
            if (0xdc00..<0xe000).contains(low) { value = 0x10000 + (value - 0xd800) << 10 + (low - 0xdc00) }
        }
        return Unicode.Scalar(value) ?? "\u{fffd}"
    }

    private mutating func codeUnit() throws(Diagnostic) -> UInt32 {
        guard take("u") else { throw expected("an escape such as \\n or \\u00e9") }
        var value: UInt32 = 0
        for _ in 0..<4 {
            guard let digit = next.flatMap({ Character(Unicode.Scalar($0)).hexDigitValue }) else {
                throw expected("four hexadecimal digits")
            }
            value = value << 4 | UInt32(digit)
            advance()
        }
        return value
    }
}

extension Diagnostic {
    package static func tooManyNodes(at mark: Mark) -> Diagnostic {
        Diagnostic("more than the limit of 1,000,000 nodes, counting every use of an alias; use fewer", at: mark)
    }

    package static func tooDeep(at mark: Mark) -> Diagnostic {
        Diagnostic("nested too deeply: the limit is 32 levels of regions, and 100 of lists and maps", at: mark)
    }
}
