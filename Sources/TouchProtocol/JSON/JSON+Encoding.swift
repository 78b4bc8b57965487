import TouchValues

extension JSON {
    /// The value as one line of JSON, with no line end.
    package var encoded: String {
        var buffer = ByteBuffer(capacity: 256)
        buffer.append(json: self)
        return buffer.text
    }
}

extension ByteBuffer {
    mutating func append(json value: JSON) {
        switch value.content {
        case .null: append("null")
        case .scalar(let text, isQuoted: false): append(text: text)
        case .scalar(let text, isQuoted: true): append(quoting: text)
        case .list(let items):
            append("[")
            for (index, item) in items.enumerated() {
                if index > 0 { append(",") }
                append(json: item)
            }
            append("]")
        case .map(let entries):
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
