import CLibyaml
import TouchValues

/// libyaml's event parser, which neither checks keys nor expands aliases.
enum YAMLEvents {
    enum Event {
        case documentStart
        case scalar(String, isPlain: Bool)
        case alias(String)
        case listStart, mapStart, collectionEnd
    }

    /// Stops at the first error, whether libyaml's or `handle`'s.
    static func parse(
        _ bytes: [UInt8], from path: String, handle: (Event, _ anchor: String?, Mark) throws(Diagnostic) -> Void
    ) throws(Diagnostic) {
        let input = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: bytes.count + 1)
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        defer {
            parser.deallocate()
            input.deallocate()
        }
        _ = input.initialize(fromContentsOf: bytes)
        guard yaml_parser_initialize(parser) == 1 else { throw Diagnostic("out of memory") }
        defer { yaml_parser_delete(parser) }
        yaml_parser_set_input_string(parser, input.baseAddress, bytes.count)

        while true {
            var raw = yaml_event_t()
            guard yaml_parser_parse(parser, &raw) == 1 else { throw failure(of: parser.pointee, in: bytes, from: path) }
            defer { yaml_event_delete(&raw) }
            if raw.type == YAML_STREAM_END_EVENT { return }
            if let (event, anchor) = translate(raw) {
                try handle(event, anchor.map { String(cString: $0) }, Mark(raw.start_mark))
            }
        }
    }

    private static func translate(_ raw: yaml_event_t) -> (Event, anchor: UnsafeMutablePointer<UInt8>?)? {
        switch raw.type {
        case YAML_DOCUMENT_START_EVENT: return (.documentStart, nil)
        case YAML_ALIAS_EVENT: return (.alias(String(cString: raw.data.alias.anchor)), nil)
        case YAML_SEQUENCE_START_EVENT: return (.listStart, raw.data.sequence_start.anchor)
        case YAML_MAPPING_START_EVENT: return (.mapStart, raw.data.mapping_start.anchor)
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: return (.collectionEnd, nil)
        case YAML_SCALAR_EVENT:
            let scalar = raw.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            return (.scalar(text, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE), scalar.anchor)
        default: return nil
        }
    }

    private static func failure(of parser: yaml_parser_t, in file: [UInt8], from path: String) -> Diagnostic {
        let problem = parser.problem.map { String(cString: $0) } ?? "out of memory"
        // Without its zeros and its byte order mark, UTF-16 is near enough to UTF-8 to find a line in.
        func text(upTo end: Int) -> [UInt8] { Array(file.prefix(end).filter { $0 != 0 }.drop { $0 >= 0xbb }) }
        guard parser.error != YAML_READER_ERROR else {
            let before = text(upTo: parser.problem_offset)
            let mark = Mark(offset: before.count, in: before)
            if problem == "control characters are not allowed" && parser.problem_value > 0 {
                let character = Unicode.Scalar(UInt32(parser.problem_value))?.codePoint ?? "a character"
                return Diagnostic("\(character) is not allowed in a text file; remove it", at: mark)
            }
            return SyntaxAdvice.encodingDiagnostic(for: file, from: path, at: mark)
        }
        let bytes = text(upTo: file.count)
        let context = parser.context.map { (text: String(cString: $0), mark: Mark(parser.context_mark)) }
        return SyntaxAdvice.diagnostic(problem: problem, at: Mark(parser.problem_mark), context: context, in: bytes)
    }
}

extension Mark {
    fileprivate init(_ mark: yaml_mark_t) { self.init(line: mark.line + 1, column: mark.column + 1) }
}
