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
        (origin, size) = (Point(x: x, y: y), Size(width: width, height: height))
    }

    /// Its middle.
    public var center: Point { Point(x: origin.x + size.width / 2, y: origin.y + size.height / 2) }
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
public struct Angle: Hashable, Sendable {
    /// The angle in degrees.
    public var degrees: Double

    /// Makes an angle.
    public init(degrees: Double) { self.degrees = degrees }

    /// No turn.
    public static let zero = Angle(degrees: 0)
    /// An angle in degrees.
    public static func degrees(_ degrees: Double) -> Angle { Angle(degrees: degrees) }
    /// An angle in radians.
    public static func radians(_ radians: Double) -> Angle { Angle(degrees: radians * 180 / .pi) }

    /// The angle in radians.
    public var radians: Double { degrees * .pi / 180 }
}

/// A number of points, or `.mm(3)`, or in frames and shapes `.percent(50)`.
public protocol Distance: Sendable {
    /// The distance, with its unit.
    var length: Length { get }
}

/// An amount of points, millimetres or percent.
public struct Length: Distance, Hashable {
    let amount: Double
    let unit: String

    /// The length itself.
    public var length: Length { self }
}

extension Distance where Self == Length {
    /// No limit, or in a frame all that there is.
    public static var infinity: Length { Double.infinity.length }
    /// Millimetres on the glass.
    public static func mm(_ millimetres: Double) -> Length { Length(amount: millimetres, unit: "mm") }
    /// A share of the parent's side, or in a shape of the region's own.
    public static func percent(_ percent: Double) -> Length { Length(amount: percent, unit: "%") }
}

extension Double: Distance {
    /// This many points.
    public var length: Length { Length(amount: self, unit: "") }
}

extension Int: Distance {
    /// This many points.
    public var length: Length { Double(self).length }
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

extension JSON {
    /// Infinity is the file's `none`.
    init(distance: (any Distance)?) {
        self =
            distance.map(\.length).map { $0.amount == .infinity ? "none" : JSON("\($0.amount)\($0.unit)") } ?? .null
    }

    /// The file wants a side above 0, while a view may collapse to nothing or ask for all that there is.
    init(side: Length?) { self = side.map { JSON(distance: $0.amount >= 1e-5 ? $0 : 1e-5.length) } ?? "100%" }

    /// As text, so that the daemon can refuse a NaN by name.
    init(number: Double?) { self = JSON(number.map { "\($0)" }) }

    init(seconds: Double) { self = seconds == .infinity ? "none" : JSON("\(seconds)s") }
}

extension Point {
    init(_ point: SurfacePoint) { self.init(x: point.x, y: point.y) }
}

extension Frame {
    package init(_ frame: Status.Frame) {
        self.init(x: frame.origin.x, y: frame.origin.y, width: frame.size.width, height: frame.size.height)
    }
}

extension Size {
    init(vector: SurfacePoint) { self.init(width: vector.x, height: vector.y) }
}
