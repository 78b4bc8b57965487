import TouchJSON
import TouchText

/// Every error in a file, in order, with any warnings among them.
package struct Diagnostics: Error {
    package let all: [Diagnostic]

    package init(_ all: [Diagnostic]) { self.all = all }

    package var firstError: Diagnostic { all.first { $0.severity == .error } ?? Diagnostic("invalid") }
}

/// Reads a YAML or JSON file that a person wrote, and collects all that is wrong with it.
package final class Document {
    package static let sizeLimit = 8 << 20
    private static let diagnosticLimit = 1000

    private var diagnostics: [Diagnostic] = []
    /// An alias repeats its mistakes at the same place.
    private var seen: Set<Diagnostic> = []

    /// Parses `bytes` and gives the root to `read`. Returns the result and the warnings.
    package static func read<Result>(
        _ bytes: [UInt8], as name: String, _ read: (Value) -> Result
    ) throws(Diagnostics) -> (Result, warnings: [Diagnostic]) {
        let document = Document()
        let root: Node
        do { root = try document.parse(bytes) } catch { throw Diagnostics([error]) }
        return try document.finish(read(Value(key: name, node: root, document: document)))
    }

    package static func read<Result>(_ root: Node, as name: String, _ read: (Value) -> Result) throws(Diagnostics)
        -> Result
    {
        let document = Document()
        return try document.finish(read(Value(key: name, node: root, document: document))).0
    }

    package func report(_ message: @autoclosure () -> String, at mark: Mark, severity: Diagnostic.Severity = .error) {
        guard !isFull else { return }
        let diagnostic = Diagnostic(message(), at: mark, severity: severity)
        if seen.insert(diagnostic).inserted { diagnostics.append(diagnostic) }
        if isFull { diagnostics.append(Diagnostic("more than 1,000 errors; mend these first", at: mark)) }
    }

    private var isFull: Bool { diagnostics.count >= Self.diagnosticLimit }

    private func finish<Result>(_ result: Result) throws(Diagnostics) -> (Result, warnings: [Diagnostic]) {
        let sorted = diagnostics.sorted { $0.mark < $1.mark }
        guard sorted.allSatisfy({ $0.severity == .warning }) else { throw Diagnostics(sorted) }
        return (result, sorted)
    }

    private func parse(_ bytes: [UInt8]) throws(Diagnostic) -> Node {
        guard bytes.count <= Self.sizeLimit else { throw Diagnostic("the file is larger than the limit of 8 MiB") }
        let text = utf8(from: bytes)
        // libyaml refuses some valid JSON, such as the escapes that programs write for emoji.
        if text.first(where: { !$0.isSpace }) == UInt8(ascii: "{"), let node = try? JSONParser.parse(text) {
            return node
        }
        guard let node = try YAMLComposer.compose(Self.withoutBlankTabs(text)) else {
            throw Diagnostic("the file is empty; to have nothing in force, write an empty list such as 'regions: []'")
        }
        return node
    }

    private func utf8(from bytes: [UInt8]) -> [UInt8] {
        let encoding = TextEncoding(startOf: bytes[...])
        var text = encoding.utf8(from: bytes.dropFirst(encoding.markLength))
        // DOS tools end a file with Ctrl-Z.
        if text.last == 0x1a { text.removeLast() }
        guard String(validating: text, as: UTF8.self) == nil else { return text }
        let repaired = Array(String(decoding: text, as: UTF8.self).utf8)
        let offset = zip(text, repaired).prefix { $0 == $1 }.count
        report(
            "the file is not UTF-8 (byte 0x\(text[min(offset, text.count - 1)].hex(width: 2))), and is read as Windows-1252; save it as UTF-8",
            at: Mark(offset: offset, in: text), severity: .warning)
        return TextEncoding.utf8(fromWindows1252: text)
    }

    /// Editors leave tabs on blank lines and before comments, where they mean nothing but libyaml refuses them.
    private static func withoutBlankTabs(_ bytes: [UInt8]) -> [UInt8] {
        guard bytes.contains(9) else { return bytes }
        var result = bytes
        var indentStart: Int? = 0
        for index in 0...bytes.count {
            let byte = index < bytes.count ? bytes[index] : 10
            if byte == 9 || byte == 32 { continue }
            let endsLine = byte == 10 || byte == 13
            if let start = indentStart, endsLine || byte == UInt8(ascii: "#") {
                for blank in start..<index { result[blank] = 32 }
            }
            indentStart = endsLine ? index + 1 : nil
        }
        return result
    }
}
