import TouchValues

/// A value to write as JSON, keys in order. For what has no type of its own: regions as a file has them, and tools' output.
package enum JSON: Sendable {
    case null
    case bool(Bool)
    /// Digits that are already valid JSON.
    case literal(String)
    case string(String)
    case array([JSON])
    case object([(key: String, value: JSON)])

    package init(_ value: some BinaryInteger) { self = .literal(String(value)) }
    package init(_ value: Double) { self = .literal(value.precise) }
    package init(points value: Double) { self = .literal(value.brief) }
    package init(_ value: String?) { self = value.map(JSON.string) ?? .null }
    package init(_ values: [String]) { self = .array(values.map(JSON.string)) }

    /// An object with the entries of both.
    package static func + (first: JSON, second: JSON) -> JSON {
        guard case .object(let start) = first, case .object(let rest) = second else { return first }
        return .object(start + rest)
    }

    package var text: String {
        var buffer = ByteBuffer(capacity: 256)
        buffer.append(json: self)
        return buffer.text
    }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringInterpolation {
    package init(dictionaryLiteral entries: (String, JSON)...) { self = .object(entries) }
    package init(arrayLiteral items: JSON...) { self = .array(items) }
    package init(stringLiteral text: String) { self = .string(text) }
}

extension ByteBuffer {
    mutating func append(json value: JSON) {
        switch value {
        case .null: append("null")
        case .bool(let flag): append(flag ? "true" : "false")
        case .literal(let digits): append(text: digits)
        case .string(let text): append(quoting: text)
        case .array(let items):
            append("[")
            for (index, item) in items.enumerated() {
                if index > 0 { append(",") }
                append(json: item)
            }
            append("]")
        case .object(let entries):
            append("{")
            for (index, entry) in entries.enumerated() {
                if index > 0 { append(",") }
                append(quoting: entry.key)
                append(":")
                append(json: entry.value)
            }
            append("}")
        }
    }

    /// Also escapes what some line readers take for the end of a line, and what a terminal would act on.
    package mutating func append(quoting text: String) {
        append("\"")
        defer { append("\"") }
        let isPlain = text.utf8.allSatisfy {
            (32..<127).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
        }
        if isPlain { return append(text: text) }
        for scalar in text.unicodeScalars {
            if scalar.isControl || scalar == "\u{2028}" || scalar == "\u{2029}" {
                append(text: "\\u" + scalar.value.hex(width: 4))
            } else {
                if scalar == "\"" || scalar == "\\" { append("\\") }
                for byte in scalar.utf8 { append(byte: byte) }
            }
        }
    }
}
