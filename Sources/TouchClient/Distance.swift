import TouchProtocol

/// A number of points, or `.mm(3)`, or in frames and shapes `.percent(50)`.
public protocol Distance: Sendable {
    /// The distance, with its unit.
    var length: Length { get }
}

/// An amount of points, millimetres or percent.
public struct Length: Distance, Hashable {
    let amount: Double
    let unit: String
    /// The millimetres that come on top of an amount of points, in a sum of both.
    var millimetres = 0.0

    /// The length itself.
    public var length: Length { self }
}

extension Length {
    var isPercent: Bool { unit == "%" }

    static func * (length: Length, factor: Double) -> Length {
        Length(amount: length.amount * factor, unit: length.unit, millimetres: length.millimetres * factor)
    }

    /// The sum, or nil for a percentage and a length, which have none.
    func adding(_ other: Length) -> Length? {
        if other.amount == 0 && other.millimetres == 0 { return self }
        if amount == 0 && millimetres == 0 { return other }
        if unit == other.unit {
            return Length(amount: amount + other.amount, unit: unit, millimetres: millimetres + other.millimetres)
        }
        guard !isPercent && !other.isPercent else { return nil }
        let (points, metric) = unit == "mm" ? (other, self) : (self, other)
        return Length(amount: points.amount, unit: "", millimetres: points.millimetres + metric.amount)
    }

    func points(_ density: Density) -> Double {
        unit == "mm" ? density.points(millimetres: amount) : amount + density.points(millimetres: millimetres)
    }

    /// The length as the region file can have it.
    func inOneUnit(_ density: Density) -> Length { millimetres == 0 ? self : points(density).length }
}

extension Distance where Self == Length {
    /// No distance.
    public static var zero: Length { 0.length }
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

/// A surface's points to the millimetre. It notes whether any length has depended on it.
final class Density {
    let value: Double
    private(set) var hasMattered = false

    init(_ value: Double) { self.value = value }

    func points(millimetres: Double) -> Double {
        if millimetres != 0 { hasMattered = true }
        return millimetres * value
    }
}
