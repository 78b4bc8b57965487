import TouchValues

/// A value read from JSON or YAML, with its place in the text. Scalars stay text until a reader asks for more.
package struct Node: Sendable {
    package enum Content: Sendable {
        case null
        case scalar(String, isQuoted: Bool)
        case list([Node])
        case map([Entry])
    }

    package struct Entry: Sendable {
        package var key: String
        package var mark: Mark
        package var value: Node

        package init(key: String, mark: Mark, value: Node) {
            self.key = key
            self.mark = mark
            self.value = value
        }
    }

    /// Deep enough for the deepest tree of regions, and shallow enough for recursion.
    package static let maxDepth = 100
    package static let maxCount = 1_000_000

    package var content: Content
    package var mark: Mark

    package init(_ content: Content, at mark: Mark) {
        self.content = content
        self.mark = mark
    }

    package init(_ json: JSON) {
        mark = .start
        switch json {
        case .null: content = .null
        case .bool(let flag): content = .scalar("\(flag)", isQuoted: false)
        case .literal(let digits): content = .scalar(digits, isQuoted: false)
        case .string(let text): content = .scalar(text, isQuoted: true)
        case .array(let items): content = .list(items.map(Node.init))
        case .object(let entries):
            content = .map(entries.map { Entry(key: $0.key, mark: .start, value: Node($0.value)) })
        }
    }

    package var isNull: Bool { if case .null = content { true } else { false } }
    package var text: String? { if case .scalar(let text, _) = content { text } else { nil } }
    package var items: [Node]? { if case .list(let items) = content { items } else { nil } }
    package var entries: [Entry]? { if case .map(let entries) = content { entries } else { nil } }

    /// The value as JSON types it.
    package var string: String? { if case .scalar(let text, true) = content { text } else { nil } }
    package var number: Double? { literal.flatMap { Double(decimal: $0) } }
    package var integer: Int64? { literal.flatMap { Int64($0) } }
    package var bool: Bool? { literal.flatMap { Bool($0) } }

    private var literal: String? { if case .scalar(let text, false) = content { text } else { nil } }

    /// The value of a key, unless it is null.
    package subscript(key: String) -> Node? {
        entries?.first { $0.key == key && !$0.value.isNull }?.value
    }
}
