/// An outline that is both a component and a content shape. A type of your own gives its `path`.
@MainActor
public protocol Shape: Component {
    /// The outline within a frame.
    func path(in rect: Frame) -> Path
}

/// An outline of straight lines.
public struct Path: Sendable {
    fileprivate var points: [Point] = []

    /// Makes an empty path, or one that `build` adds to.
    public init(_ build: (inout Path) -> Void = { _ in }) { build(&self) }

    /// Starts the outline.
    public mutating func move(to point: Point) { points = [point] }
    /// Adds a corner.
    public mutating func addLine(to point: Point) { points.append(point) }
    /// Adds corners.
    public mutating func addLines(_ corners: [Point]) { points += corners }
    /// Does nothing, since an outline is always closed.
    public mutating func closeSubpath() {}
}

extension Shape {
    /// A region that is hit within the path.
    public var body: Region { return Region().contentShape(self) }
}

/// One of the shapes that the daemon knows by name.
@MainActor
public protocol NamedShape: Component {
    /// The same as a hit area.
    var contentShape: ContentShape { get }
}

extension NamedShape {
    /// A region that is hit within the shape.
    public var body: Region { return Region().contentShape(contentShape) }

    /// The shape scaled about its centre.
    public func scale(_ factor: Double) -> ContentShape { contentShape.scale(factor) }
    /// The shape scaled about its centre, by a factor for each axis.
    public func scale(x: Double = 1, y: Double = 1) -> ContentShape { contentShape.scale(x: x, y: y) }
    /// The shape moved right and down within its frame.
    public func offset(x: any Distance = 0, y: any Distance = 0) -> ContentShape { contentShape.offset(x: x, y: y) }
}

extension ContentShape: Component, BuiltInComponent {
    /// A region that is hit within the shape.
    public var body: Region { return Region().contentShape(self) }
}

/// The whole frame.
public struct Rectangle: NamedShape, BuiltInComponent {
    /// The same as a hit area.
    public let contentShape = ContentShape.rect
    /// Makes the shape.
    public init() {}
}

/// The largest circle in the frame.
public struct Circle: NamedShape, BuiltInComponent {
    /// The same as a hit area.
    public let contentShape = ContentShape.circle
    /// Makes the shape.
    public init() {}
}

/// The ellipse that fills the frame.
public struct Ellipse: NamedShape, BuiltInComponent {
    /// The same as a hit area.
    public let contentShape = ContentShape.ellipse
    /// Makes the shape.
    public init() {}
}

/// The frame with its shorter sides fully rounded.
public struct Capsule: NamedShape, BuiltInComponent {
    /// The same as a hit area.
    public let contentShape = ContentShape.capsule
    /// Makes the shape.
    public init() {}
}

/// The frame with rounded corners.
public struct RoundedRectangle: NamedShape, BuiltInComponent {
    /// The same as a hit area.
    public let contentShape: ContentShape
    /// Makes the shape.
    public init(cornerRadius: any Distance) { contentShape = .rect(cornerRadius: cornerRadius) }
}

/// What a content shape is for. SwiftUI has more kinds, which are about drawing.
public enum ContentShapeKinds: Sendable {
    /// Hit testing.
    case interaction
}

extension Component {
    /// Sets where it can be hit, which is otherwise its whole frame.
    public func contentShape(_ shape: ContentShape) -> Region {
        changing { region in
            if region.mutes.itself { region.wrapInLayers() }
            region.shape = shape
            region.isTransparent = false
        }
    }

    /// Sets where it can be hit.
    public func contentShape(_ shape: some NamedShape) -> Region { contentShape(shape.contentShape) }
    /// Sets where it can be hit, by a shape of your own.
    public func contentShape(_ shape: some Shape) -> Region { modifier(PathShape(path: shape.path)) }
    /// The same as `contentShape(_:)`.
    public func contentShape(_ kind: ContentShapeKinds, _ shape: ContentShape) -> Region { contentShape(shape) }
    /// The same as `contentShape(_:)`.
    public func contentShape(_ kind: ContentShapeKinds, _ shape: some NamedShape) -> Region { contentShape(shape) }
    /// The same as `contentShape(_:)`.
    public func contentShape(_ kind: ContentShapeKinds, _ shape: some Shape) -> Region { contentShape(shape) }
}

/// Gives a region the outline of a path. Until the region has been placed, that is the path in a square, stretched.
private struct PathShape: ComponentModifier {
    let path: (Frame) -> Path
    @State private var size: Size?

    init(path: @escaping (Frame) -> Path) { self.path = path }

    func body(content: Content) -> some Component {
        let points = path(Frame(x: 0, y: 0, width: size?.width ?? 100, height: size?.height ?? 100)).points
        let unit = { (amount: Double) -> any Distance in size == nil ? Length.percent(amount) : amount }
        return content.contentShape(.polygon(points.map { (unit($0.x), unit($0.y)) })).onFrameChange { size = $0.size }
    }
}
