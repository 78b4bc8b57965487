/// A position in a device's own units and axes.
package struct DevicePoint: Equatable, Sendable {
    package var x: Int32
    package var y: Int32

    package init(x: Int32, y: Int32) {
        self.x = x
        self.y = y
    }
}

/// A position on a surface, in points from its top left corner.
@usableFromInline package struct SurfacePoint: Equatable, Sendable {
    @usableFromInline package var x: Double
    @usableFromInline package var y: Double

    @inlinable package init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    package static var zero: SurfacePoint { SurfacePoint(x: 0, y: 0) }

    @inlinable package static func - (end: SurfacePoint, start: SurfacePoint) -> Vector {
        Vector(x: end.x - start.x, y: end.y - start.y)
    }

    @inlinable package static func + (start: SurfacePoint, step: Vector) -> SurfacePoint {
        SurfacePoint(x: start.x + step.x, y: start.y + step.y)
    }
}

/// A displacement in points. A position in a region's space is its displacement from that region's corner.
@usableFromInline package struct Vector: Equatable, Sendable {
    @usableFromInline package var x: Double
    @usableFromInline package var y: Double

    @inlinable package init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    package static var zero: Vector { Vector(x: 0, y: 0) }

    package var length: Double { dot(self).squareRoot() }

    @inlinable package func dot(_ other: Vector) -> Double { x * other.x + y * other.y }
    /// Positive if `other` lies clockwise, with y pointing down.
    package func cross(_ other: Vector) -> Double { x * other.y - y * other.x }

    @inlinable package static func + (left: Vector, right: Vector) -> Vector {
        Vector(x: left.x + right.x, y: left.y + right.y)
    }
    @inlinable package static func - (left: Vector, right: Vector) -> Vector {
        Vector(x: left.x - right.x, y: left.y - right.y)
    }
    @inlinable package static func * (vector: Vector, by: Double) -> Vector {
        Vector(x: vector.x * by, y: vector.y * by)
    }
}

/// A position as a share of a frame: 0 at its left or top edge, 1 at its right or bottom.
package struct UnitPoint: Equatable, Sendable {
    package var x: Double
    package var y: Double

    package init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }
}

package struct Size: Equatable, Sendable {
    package var width: Double
    package var height: Double

    package init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }

    package var diagonal: Double { Vector(x: width, y: height).length }
    package var turned: Size { Size(width: height, height: width) }

    package static func * (size: Size, by: Double) -> Size { Size(width: size.width * by, height: size.height * by) }
}

extension Double {
    /// Comparisons that forgive rounding, so that reaching a limit exactly satisfies it.
    package func reaches(_ minimum: Double) -> Bool { self >= minimum - 1e-5 }
    package func exceeds(_ maximum: Double) -> Bool { self > maximum + 1e-5 }

    /// Without the last bits of rounding error, which could put a point on the wrong side of an edge.
    /// Adding 1.5 times 2^52 rounds, where `rounded()` would call the C library.
    package var snapped: Double { (self * 1e6 + 0x1.8p52 - 0x1.8p52) / 1e6 }
}
