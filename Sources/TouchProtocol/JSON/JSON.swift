import TouchValues

/// A tree of JSON values, with keys in order. YAML is read into it too, so a scalar stays text until a reader asks for more.
package struct JSON: Sendable {
    package enum Content: Sendable {
        case null
        case scalar(String, isQuoted: Bool)
        case list([JSON])
        case map([Entry])
    }

    package struct Entry: Sendable {
        package var key: String
        package var mark: Mark
        package var value: JSON

        package init(key: String, mark: Mark = .start, value: JSON) {
            self.key = key
            self.mark = mark
            self.value = value
        }
    }

    /// Deep enough for the deepest tree of regions, and shallow enough for recursion.
    package static let maxDepth = 100
    package static let maxCount = 1_000_000

    package var content: Content
    /// Its place in the text that it was read from.
    package var mark: Mark

    package init(_ content: Content, at mark: Mark) {
        self.content = content
        self.mark = mark
    }

    package var isNull: Bool { if case .null = content { true } else { false } }
    /// Any scalar, as it is written.
    package var text: String? { if case .scalar(let text, _) = content { text } else { nil } }
    package var items: [JSON]? { if case .list(let items) = content { items } else { nil } }
    package var entries: [Entry]? { if case .map(let entries) = content { entries } else { nil } }

    /// These four give the value only if it has that type in JSON.
    package var string: String? { if case .scalar(let text, true) = content { text } else { nil } }
    package var number: Double? { literal.flatMap { Double(decimal: $0) } }
    package var integer: Int64? { literal.flatMap { Int64($0) } }
    package var bool: Bool? { literal.flatMap { Bool($0) } }

    private var literal: String? { if case .scalar(let text, false) = content { text } else { nil } }

    /// The value of a key, unless it is null.
    package subscript(key: String) -> JSON? { entries?.first { $0.key == key && !$0.value.isNull }?.value }
}

/// Making values to write.
extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringInterpolation {
    package static var null: JSON { JSON(.null, at: .start) }
    package static func bool(_ flag: Bool) -> JSON { .literal("\(flag)") }
    /// Text that is already valid JSON.
    package static func literal(_ text: String) -> JSON { JSON(.scalar(text, isQuoted: false), at: .start) }
    package static func array(_ items: [JSON]) -> JSON { JSON(.list(items), at: .start) }
    package static func object(_ entries: [(key: String, value: JSON)]) -> JSON {
        JSON(.map(entries.map { Entry(key: $0.key, value: $0.value) }), at: .start)
    }

    package init(dictionaryLiteral entries: (String, JSON)...) { self = .object(entries) }
    package init(arrayLiteral items: JSON...) { self = .array(items) }
    package init(stringLiteral text: String) { self.init(.scalar(text, isQuoted: true), at: .start) }
    package init(_ value: some BinaryInteger) { self = .literal(String(value)) }
    package init(_ value: Double) { self = .literal(value.precise) }
    package init(points value: Double) { self = .literal(value.brief) }
    package init(_ value: String?) { self = value.map(JSON.init(stringLiteral:)) ?? .null }
    package init(_ values: [String]) { self = .array(values.map(JSON.init(stringLiteral:))) }
    package init(_ point: SurfacePoint) { self = ["x": JSON(points: point.x), "y": JSON(points: point.y)] }
    package init(_ size: Size?) {
        self = size.map { ["width": JSON(points: $0.width), "height": JSON(points: $0.height)] } ?? .null
    }

    /// An object with the entries of both.
    package static func + (first: JSON, second: JSON) -> JSON {
        guard let start = first.entries, let rest = second.entries else { return first }
        return JSON(.map(start + rest), at: first.mark)
    }
}
