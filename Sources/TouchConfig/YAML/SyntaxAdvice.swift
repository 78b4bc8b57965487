import TouchProtocol
import TouchValues

/// Turns libyaml's problems into the cause, and what to write instead.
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
        for number in [context?.mark.line, mark.line, mark.line - 1, mark.line - 2].compactMap({ $0 }) where number > 0
        {
            if let diagnostic = foreignSyntax(onLine: number, in: bytes) { return diagnostic }
        }
        if problem == "did not find expected node content" && found.isEmpty {
            return Diagnostic(
                "the file ends inside a '[' or '{'; close it", at: Mark(line: max(mark.line - 1, 1), column: 1))
        }
        // Valid JSON never comes here, and YAML stops at its escape for an emoji before the real fault.
        if problem == "found invalid Unicode character escape code" && bytes.first == UInt8(ascii: "{") {
            do { _ = try JSONParser.parse(bytes) } catch { return error }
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
        // The rest of the line may be a command's arguments, which must stay out of logs.
        let word = found.prefix { !$0.isWhitespace }
        return Diagnostic("\(problem)\(found.isEmpty ? "" : " at \(word.quoted)")\(origin); \(advice)", at: mark)
    }

    /// The error for a file that libyaml cannot decode, with a command that converts it from its likeliest encoding.
    static func encodingDiagnostic(for bytes: [UInt8], from path: String, at mark: Mark) -> Diagnostic {
        let likely =
            switch bytes.prefix(4).map({ $0 == 0 }) {
            case [false, false, true, true], [true, true, false, false]: "UTF-32"
            case [false, true, false, true]: "UTF-16LE"
            case [true, false, true, false]: "UTF-16BE"
            default: bytes.first == 0xff || bytes.first == 0xfe ? "UTF-16" : "WINDOWS-1252"
            }
        let file = path == "-" ? "FILE" : path
        let (old, new) = (file.shellPath, (file + ".utf8").shellPath)
        return Diagnostic(
            "the file is not UTF-8; if it is \(likely), convert it with: "
                + "iconv -f \(likely) -t UTF-8 \(old) > \(new) && mv \(new) \(old)", at: mark)
    }

    /// What comes along when a file is copied from a web page, a chat or another language.
    private static func foreignSyntax(onLine number: Int, in bytes: [UInt8]) -> Diagnostic? {
        let line = text(ofLine: number, in: bytes)
        let start = Mark(line: number, column: line.prefix(while: \.isWhitespace).count + 1)
        if line.trimmed.hasPrefix("```") { return Diagnostic("this is a Markdown fence; remove the line", at: start) }
        if line.trimmed.hasPrefix("//") || line.trimmed.hasPrefix("/*") {
            return Diagnostic("a comment starts with '#', not \(line.trimmed.prefix(2).quoted)", at: start)
        }
        let odd = line.prefix { $0 != "#" }.unicodeScalars.enumerated().first {
            !$1.isASCII && $1.properties.isWhitespace
        }
        return odd.map {
            Diagnostic(
                "\($1.codePoint) only looks like a space; write a plain one", at: Mark(line: number, column: $0 + 1))
        }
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
