import TouchProtocol
import TouchValues

/// A map whose keys have been checked. An empty value is the same as an absent key.
package struct Fields {
    package let document: Document
    package let mark: Mark
    package internal(set) var entries: [JSON.Entry] = []

    package subscript(key: String) -> Value? {
        entries.first { $0.key == key && !$0.value.isNull }.map { Value(key: key, node: $0.value, document: document) }
    }

    /// Leaves `target` as it is if the key is absent or wrong.
    package func read<Result>(_ key: String, into target: inout Result, _ read: (Value) -> Result?) {
        if let result = self[key].flatMap(read) { target = result }
    }
}

/// The keys that a map may have.
package struct Keys: Sendable, ExpressibleByArrayLiteral {
    package let names: [String]
    private let byFolded: [String: String]

    package init(_ names: [String]) {
        self.names = names
        byFolded = Dictionary(names.flatMap { [($0, $0), (Spelling.folded($0), $0)] }) { first, _ in first }
    }

    package init(arrayLiteral names: String...) { self.init(names) }

    package static func + (first: Keys, second: Keys) -> Keys { Keys(first.names + second.names) }

    func name(for key: String) -> String? { byFolded[key] ?? byFolded[Spelling.folded(key)] }

    func advice(for key: String) -> String {
        if let start = key.split(separator: ":").first, start.count < key.count, name(for: String(start)) != nil {
            return "put a space after the colon"
        }
        return Spelling.advice(for: key, among: names)
    }
}
