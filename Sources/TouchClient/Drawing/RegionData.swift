import TouchProtocol

/// What a region carries for the drawing: the `data` of the region file, or of the modifier of that name.
public enum RegionData: Hashable, Sendable {
    /// Nothing, as for a key or a place that is not there.
    case none
    /// True or false.
    case bool(Bool)
    /// A number.
    case number(Double)
    /// Text.
    case string(String)
    /// A list.
    case list([RegionData])
    /// A map.
    case map([String: RegionData])

    init(_ json: JSON) {
        self =
            switch json.content {
            case .null: .none
            case .scalar(let text, _): json.bool.map(Self.bool) ?? json.number.map(Self.number) ?? .string(text)
            case .list(let items): .list(items.map(Self.init))
            case .map(let entries): .map(Dictionary(entries.map { ($0.key, Self($0.value)) }) { first, _ in first })
            }
    }

    /// The flag, if it is one.
    public var bool: Bool? { if case .bool(let flag) = self { flag } else { nil } }
    /// The number, if it is one.
    public var number: Double? { if case .number(let number) = self { number } else { nil } }
    /// The text, if it is that.
    public var string: String? { if case .string(let text) = self { text } else { nil } }

    /// The value of a map's key.
    public subscript(key: String) -> RegionData {
        if case .map(let entries) = self { entries[key] ?? .none } else { .none }
    }

    /// An item of a list.
    public subscript(index: Int) -> RegionData {
        if case .list(let items) = self, items.indices.contains(index) { items[index] } else { .none }
    }
}

extension RegionData: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// Makes a flag.
    public init(booleanLiteral flag: Bool) { self = .bool(flag) }
    /// Makes a number.
    public init(integerLiteral number: Int) { self = .number(Double(number)) }
    /// Makes a number.
    public init(floatLiteral number: Double) { self = .number(number) }
    /// Makes text.
    public init(stringLiteral text: String) { self = .string(text) }
    /// Makes a list.
    public init(arrayLiteral items: RegionData...) { self = .list(items) }
    /// Makes a map.
    public init(dictionaryLiteral entries: (String, RegionData)...) { self = .map(Dictionary(entries) { $1 }) }
}
