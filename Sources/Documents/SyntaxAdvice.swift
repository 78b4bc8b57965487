import TouchText

/// Turns libyaml's complaints into the cause, and what to write instead.
enum SyntaxAdvice {
    static func diagnostic(problem: String, at mark: Mark, context: (text: String, mark: Mark)?, in bytes: [UInt8])
        -> Diagnostic
    {
        let line = Array(text(ofLine: mark.line, in: bytes).unicodeScalars)
        let found = String(String.UnicodeScalarView(line.dropFirst(mark.column - 1))).trimmed
        if let column = line.prefix(while: \.properties.isWhitespace).firstIndex(where: { $0 != " " }) {
            let name = line[column] == "\t" ? "a tab" : "the character \(line[column].codePoint)"
            return Diagnostic("\(name) cannot indent a line; use spaces", at: Mark(line: mark.line, column: column + 1))
        }
        let origin = context.map { " \($0.text) that starts on line \($0.mark.line)" } ?? ""
        let advice =
            switch problem {
            case "did not find expected ',' or ']'", "did not find expected ',' or '}'":
                "add the missing comma or bracket"
            case "found unexpected end of stream": "close the quote"
            case "mapping values are not allowed in this context":
                "line the key up with its neighbours, or put text that holds ': ' in quotes"
            case "could not find expected ':'": "write 'key: value', with a space after the colon"
            case "found character that cannot start any token", "did not find expected alphabetic or numeric character":
                "put the text in quotes"
            default: "check the indentation, quotes and brackets"
            }
        return Diagnostic("\(problem)\(found.isEmpty ? "" : " at \(found.quoted)")\(origin); \(advice)", at: mark)
    }

    private static func text(ofLine number: Int, in bytes: [UInt8]) -> String {
        var mark = Mark.start
        var start = 0
        while start < bytes.count && mark.line < number {
            mark.advance(over: start, in: bytes)
            start += 1
        }
        return String(decoding: bytes[start...].prefix { $0 != 10 && $0 != 13 }, as: UTF8.self)
    }
}
