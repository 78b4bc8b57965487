/// Lets regions be listed, with `if`, `switch`, `for` and `ForEach` among them.
///
/// It notes each region's place in the code, so that one with no name stays the same when others come and go.
@MainActor @resultBuilder
public enum RegionBuilder {
    /// Takes a region, a control, a stack or a component of your own.
    public static func buildExpression(_ component: some Component) -> [Region] { [component.region] }
    /// Takes a list of regions, such as another builder's result.
    public static func buildExpression(_ regions: [Region]) -> [Region] { regions }

    /// Joins the lines of a block.
    public static func buildBlock(_ parts: [Region]...) -> [Region] {
        parts.enumerated().flatMap { $1.placed(under: ".\($0)") }
    }

    /// Takes an `if` with no `else`.
    public static func buildOptional(_ part: [Region]?) -> [Region] { part ?? [] }
    /// Takes one branch of an `if` or a `switch`.
    public static func buildEither(first part: [Region]) -> [Region] { part.placed(under: "a") }
    /// Takes another branch, whose regions are never those of the first.
    public static func buildEither(second part: [Region]) -> [Region] { part.placed(under: "b") }

    /// Gives the regions.
    public static func buildFinalResult(_ regions: [Region]) -> [Region] { regions }
    /// Gives the regions as one, for a body whose type is `Region`.
    @_disfavoredOverload public static func buildFinalResult(_ regions: [Region]) -> Region { regions.region }

    /// Takes a `for`. A turn is known by the first `id` among its regions, or else by its number.
    public static func buildArray(_ parts: [[Region]]) -> [Region] {
        parts.enumerated().flatMap { index, part in
            part.placed(under: "[\(part.lazy.compactMap { $0.id ?? $0.contentID }.first ?? String(index))]")
        }
    }
}

/// The regions for each element of a collection. They keep their identity, their state and their gestures when elements move.
@MainActor
public struct ForEach: Component {
    /// The regions of all elements.
    public let body: [Region]

    /// Knows each element by the value at `id`.
    public init<Data: Sequence>(
        _ data: Data, id: KeyPath<Data.Element, some Hashable>, @RegionBuilder content: (Data.Element) -> [Region]
    ) {
        body = data.flatMap { content($0).placed(under: "[\(identifier(of: $0[keyPath: id]))]") }
    }

    /// Knows each element by its `id`.
    public init<Data: Sequence>(_ data: Data, @RegionBuilder content: (Data.Element) -> [Region])
    where Data.Element: Identifiable {
        self.init(data, id: \.id, content: content)
    }

    /// Gives each element as a binding, which follows it when it moves.
    public init<Element: Identifiable>(
        _ data: Binding<[Element]>, @RegionBuilder content: (Binding<Element>) -> [Region]
    ) {
        self.init(data.wrappedValue.enumerated(), id: \.element.id) { place, element in
            content(
                data.element(element) { all in
                    all.indices.contains(place) && all[place].id == element.id
                        ? place : all.firstIndex { $0.id == element.id }
                })
        }
    }

    /// Knows each number by itself.
    public init(_ data: Range<Int>, @RegionBuilder content: (Int) -> [Region]) {
        self.init(data, id: \.self, content: content)
    }
}

/// Several components as one, with no region of its own. A modifier applies to each of them.
public struct Group: Component {
    /// The components.
    public let body: [Region]

    /// Groups components.
    public init(@RegionBuilder content: () -> [Region]) { body = content() }
}

extension [Region] {
    @MainActor func placed(under step: String) -> [Region] {
        map { region in
            var region = region
            region.path = step + region.path
            return region
        }
    }
}
