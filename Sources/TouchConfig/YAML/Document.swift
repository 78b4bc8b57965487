import TouchProtocol
import TouchValues

/// Every error in a file, in order, with any warnings among them.
package struct Diagnostics: Error, Sendable {
    package let all: [Diagnostic]

    package init(_ all: [Diagnostic]) { self.all = all }

    package var firstError: Diagnostic { all.first { $0.severity == .error } ?? Diagnostic("invalid") }
}

/// Reads a YAML or JSON file that a person wrote, and collects all that is wrong with it.
package final class Document {
    package static let sizeLimit = 8 << 20
    private static let diagnosticLimit = 1000

    private var diagnostics: [Diagnostic] = []
    private var warningCount = 0
    private var advice: [String: String] = [:]
    /// An alias repeats its warnings at the same place.
    private var seen: Set<Diagnostic> = []

    /// Parses `bytes` and gives the root to `read`. Returns the result and the warnings. Messages name `path`, and an
    /// empty file gets the advice `ifEmpty`.
    package static func read<Result>(
        _ bytes: [UInt8], from path: String, ifEmpty: String, _ read: (Value) -> Result
    ) throws(Diagnostics) -> (Result, warnings: [Diagnostic]) {
        let document = Document()
        let root: JSON?
        do { root = try document.parse(bytes, from: path) } catch { throw Diagnostics([error]) }
        guard let root else { throw Diagnostics([Diagnostic("the file is empty; \(ifEmpty)")]) }
        return try document.finish(read(Value(key: "the file", node: root, document: document)))
    }

    package static func read<Result>(_ root: JSON, as name: String, _ read: (Value) -> Result) throws(Diagnostics)
        -> Result
    {
        let document = Document()
        return try document.finish(read(Value(key: name, node: root, document: document))).0
    }

    package func report(_ message: @autoclosure () -> String, at mark: Mark, severity: Diagnostic.Severity = .error) {
        guard !isFull && (severity == .error || warningCount < Self.diagnosticLimit) else { return }
        let diagnostic = Diagnostic(message(), at: mark, severity: severity)
        guard seen.insert(diagnostic).inserted else { return }
        diagnostics.append(diagnostic)
        if severity == .warning { warningCount += 1 }
        if isFull { diagnostics.append(Diagnostic("more than 1,000 errors; mend these first", at: mark)) }
    }

    /// What to write instead of one of the file's own names. Only the first few get it, since finding it takes far
    /// longer than reading a name does, and the input waits for a reload.
    package func advice(for name: String, among known: @autoclosure () -> [String]) -> String {
        if advice[name] == nil && advice.count < 3 { advice[name] = Spelling.advice(for: name, among: known()) }
        return advice[name] ?? "check its spelling"
    }

    private var isFull: Bool { diagnostics.count - warningCount >= Self.diagnosticLimit }

    private func finish<Result>(_ result: Result) throws(Diagnostics) -> (Result, warnings: [Diagnostic]) {
        let sorted = diagnostics.sorted { $0.mark < $1.mark }
        guard sorted.allSatisfy({ $0.severity == .warning }) else { throw Diagnostics(sorted) }
        return (result, sorted)
    }

    private func parse(_ bytes: [UInt8], from path: String) throws(Diagnostic) -> JSON? {
        guard bytes.count <= Self.sizeLimit else { throw Diagnostic("the file is larger than the limit of 8 MiB") }
        // DOS tools end a file with Ctrl-Z.
        let text = bytes.last == 0x1a ? bytes.dropLast() : bytes
        // libyaml refuses some valid JSON, such as the escapes that programs write for emoji.
        let json = text.starts(with: [0xef, 0xbb, 0xbf]) ? Array(text.dropFirst(3)) : text
        if json.first(where: { !$0.isSpace }) == UInt8(ascii: "{"), let node = try? JSONParser.parse(json) {
            return node
        }
        return try YAMLComposer.compose(Self.withoutBlankTabs(text), from: path)
    }

    /// Editors leave tabs on blank lines and before comments, where they mean nothing but libyaml refuses them.
    private static func withoutBlankTabs(_ bytes: [UInt8]) -> [UInt8] {
        // In UTF-16, which has zeros, a byte of 9 may be half of another character.
        guard bytes.contains(9) && !bytes.contains(0) else { return bytes }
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
