import TouchProtocol
import TouchValues

/// A position, in points.
public struct Point: Hashable, Sendable {
    public var x: Double
    public var y: Double

    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    public static let zero = Point(x: 0, y: 0)
}

/// An extent or a displacement, in points.
public struct Size: Hashable, Sendable {
    public var width: Double
    public var height: Double

    public init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }

    public static let zero = Size(width: 0, height: 0)
}

/// Clockwise.
public struct Angle: Hashable, Sendable {
    public var degrees: Double

    public init(degrees: Double) { self.degrees = degrees }

    public static let zero = Angle(degrees: 0)
    public static func degrees(_ degrees: Double) -> Angle { Angle(degrees: degrees) }
    public static func radians(_ radians: Double) -> Angle { Angle(degrees: radians * 180 / .pi) }

    public var radians: Double { degrees * .pi / 180 }
}

/// A number of points, or `.mm(3)`, or in frames and shapes `.percent(50)`.
public protocol Distance: Sendable {
    var length: Length { get }
}

public struct Length: Distance, Hashable {
    fileprivate let amount: Double
    fileprivate let unit: String

    public var length: Length { self }
}

extension Distance where Self == Length {
    public static var infinity: Length { Double.infinity.length }
    public static func mm(_ millimetres: Double) -> Length { Length(amount: millimetres, unit: "mm") }
    public static func percent(_ percent: Double) -> Length { Length(amount: percent, unit: "%") }
}

extension Double: Distance {
    public var length: Length { Length(amount: self, unit: "") }
}

extension Int: Distance {
    public var length: Length { Double(self).length }
}

/// What a gesture's locations are measured from.
public enum CoordinateSpace: Hashable, Sendable {
    /// The top left corner of the gesture's own region.
    case local
    /// That of the surface.
    case global
    /// That of the region with this name, or with this `coordinateSpace(name:)`.
    case named(String)
}

extension JSON {
    /// Infinity is the file's `none`.
    init(distance: any Distance) {
        let length = distance.length
        self = length.amount == .infinity ? "none" : .string("\(length.amount)\(length.unit)")
    }

    /// The file wants a side above 0, while a view may collapse to nothing or ask for all that there is.
    init(side: any Distance) {
        let amount = side.length.amount
        self = amount == .infinity ? "100%" : JSON(distance: amount >= 1e-5 ? side : 1e-5)
    }

    init(seconds: Double) { self = seconds == .infinity ? "none" : .string("\(seconds)s") }
}

extension Point {
    init(_ point: SurfacePoint) { self.init(x: point.x, y: point.y) }
}

extension Size {
    init(vector: SurfacePoint) { self.init(width: vector.x, height: vector.y) }
}
