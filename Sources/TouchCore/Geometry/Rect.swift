import TouchValues

/// An upright rectangle on a surface.
package struct Rect: Equatable, Sendable {
    package var min: SurfacePoint
    package var max: SurfacePoint

    package init(min: SurfacePoint, max: SurfacePoint) {
        self.min = min
        self.max = max
    }

    package init(origin: SurfacePoint = .zero, size: Size) {
        min = SurfacePoint(x: origin.x.snapped, y: origin.y.snapped)
        max = SurfacePoint(x: (origin.x + size.width).snapped, y: (origin.y + size.height).snapped)
    }

    package init(center: SurfacePoint, size: Size) {
        self.init(origin: center + Vector(x: size.width, y: size.height) * -0.5, size: size)
    }

    package var size: Size { Size(width: max.x - min.x, height: max.y - min.y) }
    package var center: SurfacePoint { min + (max - min) * 0.5 }

    /// The left and top edges are inside, the right and bottom are not, so that neighbours never share a point.
    package func contains(_ point: SurfacePoint) -> Bool {
        point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y
    }

    package func nearestPoint(to point: SurfacePoint) -> SurfacePoint {
        SurfacePoint(x: Swift.min(Swift.max(point.x, min.x), max.x), y: Swift.min(Swift.max(point.y, min.y), max.y))
    }

    /// The area that the two share, or nil if there is none.
    package func intersection(_ other: Rect) -> Rect? {
        let shared = Rect(
            min: SurfacePoint(x: Swift.max(min.x, other.min.x), y: Swift.max(min.y, other.min.y)),
            max: SurfacePoint(x: Swift.min(max.x, other.max.x), y: Swift.min(max.y, other.max.y)))
        return shared.size.width > 0 && shared.size.height > 0 ? shared : nil
    }

    package func union(_ other: Rect) -> Rect {
        Rect(
            min: SurfacePoint(x: Swift.min(min.x, other.min.x), y: Swift.min(min.y, other.min.y)),
            max: SurfacePoint(x: Swift.max(max.x, other.max.x), y: Swift.max(max.y, other.max.y)))
    }

    func moved(by shift: Vector) -> Rect { Rect(min: min + shift, max: max + shift) }

    package func grown(by margin: Double) -> Rect {
        Rect(min: min + Vector(x: -margin, y: -margin), max: max + Vector(x: margin, y: margin))
    }

    package func unitPoint(of point: SurfacePoint) -> UnitPoint {
        UnitPoint(x: (point.x - min.x) / (max.x - min.x), y: (point.y - min.y) / (max.y - min.y))
    }
}
