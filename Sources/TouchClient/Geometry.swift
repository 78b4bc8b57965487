import TouchProtocol
import TouchValues

/// A position, in points.
public struct Point: Hashable, Sendable {
    /// From the left.
    public var x: Double
    /// From the top.
    public var y: Double

    /// Makes a point.
    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    /// The top left corner.
    public static let zero = Point(x: 0, y: 0)
}

/// An extent or a displacement, in points.
public struct Size: Hashable, Sendable {
    /// To the right.
    public var width: Double
    /// Downward.
    public var height: Double

    /// Makes a size.
    public init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }

    /// No extent.
    public static let zero = Size(width: 0, height: 0)
}

/// A rectangle on the surface.
public struct Frame: Hashable, Sendable {
    /// Its top left corner.
    public var origin: Point
    /// Its width and height.
    public var size: Size

    /// Makes a rectangle.
    public init(x: Double, y: Double, width: Double, height: Double) {
        origin = Point(x: x, y: y)
        size = Size(width: width, height: height)
    }

    /// Makes a rectangle.
    public init(origin: Point, size: Size) {
        self.init(x: origin.x, y: origin.y, width: size.width, height: size.height)
    }

    /// No area, at the top left corner.
    public static let zero = Frame(origin: .zero, size: .zero)

    /// Its middle.
    public var center: Point { Point(x: origin.x + size.width / 2, y: origin.y + size.height / 2) }
    /// Its width.
    public var width: Double { size.width }
    /// Its height.
    public var height: Double { size.height }
    /// The x of its left edge.
    public var minX: Double { origin.x }
    /// The x of its middle.
    public var midX: Double { center.x }
    /// The x of its right edge.
    public var maxX: Double { origin.x + size.width }
    /// The y of its top edge.
    public var minY: Double { origin.y }
    /// The y of its middle.
    public var midY: Double { center.y }
    /// The y of its bottom edge.
    public var maxY: Double { origin.y + size.height }

    /// Whether it holds a point. The right and bottom edges are outside.
    public func contains(_ point: Point) -> Bool {
        point.x >= minX && point.x < maxX && point.y >= minY && point.y < maxY
    }
}

/// A place as a share of a frame: 0 at its left or top edge, and 1 at its right or bottom.
public struct UnitPoint: Hashable, Sendable {
    /// From the left.
    public var x: Double
    /// From the top.
    public var y: Double

    /// Makes a place.
    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    /// The top left corner.
    public static let zero = UnitPoint(x: 0, y: 0)
    /// The middle.
    public static let center = UnitPoint(x: 0.5, y: 0.5)
}

/// One of the surface's two directions.
public enum Axis: String, Sendable {
    /// Left and right.
    case horizontal
    /// Up and down.
    case vertical

    /// The directions in which something scrolls.
    public struct Set: OptionSet, Sendable {
        /// One bit for each direction.
        public let rawValue: Int

        /// The directions with these bits.
        public init(rawValue: Int) { self.rawValue = rawValue }

        /// Left and right.
        public static let horizontal = Set(rawValue: 1)
        /// Up and down.
        public static let vertical = Set(rawValue: 2)
    }
}

/// Where a region sits in its parent. Leading is always left.
public enum Alignment: String, Sendable {
    /// The top left corner.
    case topLeading = "top_left"
    /// The middle of the top edge.
    case top
    /// The top right corner.
    case topTrailing = "top_right"
    /// The middle of the left edge.
    case leading = "left"
    /// The middle.
    case center
    /// The middle of the right edge.
    case trailing = "right"
    /// The bottom left corner.
    case bottomLeading = "bottom_left"
    /// The middle of the bottom edge.
    case bottom
    /// The bottom right corner.
    case bottomTrailing = "bottom_right"
}

/// An angle, clockwise.
public struct Angle: Hashable, Comparable, AdditiveArithmetic, Sendable {
    /// The angle in degrees.
    public var degrees: Double

    /// Makes an angle.
    public init(degrees: Double) { self.degrees = degrees }

    /// Makes an angle.
    public init(radians: Double) { degrees = radians * 180 / .pi }

    /// No turn.
    public static let zero = Angle(degrees: 0)
    /// An angle in degrees.
    public static func degrees(_ degrees: Double) -> Angle { Angle(degrees: degrees) }
    /// An angle in radians.
    public static func radians(_ radians: Double) -> Angle { Angle(radians: radians) }

    /// The angle in radians.
    public var radians: Double {
        get { degrees * .pi / 180 }
        set { self = .radians(newValue) }
    }

    /// Whether the first turns less far clockwise.
    public static func < (left: Angle, right: Angle) -> Bool { left.degrees < right.degrees }
    /// One turn after the other.
    public static func + (left: Angle, right: Angle) -> Angle { .degrees(left.degrees + right.degrees) }
    /// The turn from the second to the first.
    public static func - (left: Angle, right: Angle) -> Angle { .degrees(left.degrees - right.degrees) }
    /// The same turn the other way.
    public static prefix func - (angle: Angle) -> Angle { .degrees(-angle.degrees) }
    /// A multiple of a turn.
    public static func * (angle: Angle, factor: Double) -> Angle { .degrees(angle.degrees * factor) }
    /// A part of a turn.
    public static func / (angle: Angle, divisor: Double) -> Angle { .degrees(angle.degrees / divisor) }
}

/// What a gesture's locations are measured from.
public enum CoordinateSpace: Hashable, Sendable {
    /// The top left corner of the gesture's own region.
    case local
    /// That of the surface.
    case global
    /// That of the nearest ancestor with this `coordinateSpace(name:)`, or else of any region with that or this name.
    case named(String)
}

extension Point {
    init(_ point: SurfacePoint) { self.init(x: point.x, y: point.y) }
}

extension Frame {
    init(_ frame: Status.Frame) {
        self.init(x: frame.origin.x, y: frame.origin.y, width: frame.size.width, height: frame.size.height)
    }
}

extension Size {
    init(vector: SurfacePoint) { self.init(width: vector.x, height: vector.y) }
}
