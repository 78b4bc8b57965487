import TouchValues

/// An area of a surface.
package enum Shape: Equatable, Sendable {
    /// A rectangle whose corners are quarter ellipses, which also makes circles, ellipses and capsules.
    case box(Rect, cornerRadii: Size)
    /// Filled by the even-odd rule.
    case polygon([SurfacePoint])

    package var bounds: Rect {
        switch self {
        case .box(let rect, _): return rect
        case .polygon(let points):
            let first = points.first ?? .zero
            return points.reduce(Rect(min: first, max: first)) { $0.union(Rect(min: $1, max: $1)) }
        }
    }

    /// The corners of a polygon that looks like the shape.
    package var outline: [SurfacePoint] {
        switch self {
        case .polygon(let points): return points
        case .box(let rect, let radii):
            let steps = radii.width > 0 ? Array(0...8) : [0]
            // A rational form of the quarter circle, clockwise from its top.
            let arc = steps.map { Double($0) / 8 }.map { Vector(x: 2 * $0, y: $0 * $0 - 1) * (1 / (1 + $0 * $0)) }
            let inset = Vector(x: rect.size.width / 2 - radii.width, y: rect.size.height / 2 - radii.height)
            return [(1.0, 1.0), (1, -1), (-1, -1), (-1, 1)].flatMap { (flipX, flipY) in
                (flipX == flipY ? arc : arc.reversed()).map { unit in
                    let corner = Vector(x: inset.x + unit.x * radii.width, y: unit.y * radii.height - inset.y)
                    return rect.center + Vector(x: corner.x * flipX, y: corner.y * flipY)
                }
            }
        }
    }

    func moved(by shift: Vector) -> Shape {
        switch self {
        case .box(let rect, let radii): .box(rect.moved(by: shift), cornerRadii: radii)
        case .polygon(let points): shift == .zero ? self : .polygon(points.map { $0 + shift })
        }
    }

    package func contains(_ point: SurfacePoint) -> Bool {
        switch self {
        case .box(let rect, let radii):
            guard radii.width > 0 && radii.height > 0 else { return rect.contains(point) }
            let corner = Self.offsetFromCorner(of: rect, radii, to: point)
            guard corner.x >= 0 && corner.y >= 0 else { return rect.contains(point) }
            return Vector(x: corner.x / radii.width, y: corner.y / radii.height).length <= 1 + 1e-9
        case .polygon(let points):
            var isInside = false
            var start = points.last ?? .zero
            for end in points {
                if (start.y > point.y) != (end.y > point.y),
                    point.x < start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y)
                {
                    isInside.toggle()
                }
                start = end
            }
            return isInside
        }
    }

    /// How far outside the shape a point lies; 0 inside.
    package func distance(to point: SurfacePoint) -> Double {
        if contains(point) { return 0 }
        switch self {
        case .box(let rect, let radii):
            let corner = Self.offsetFromCorner(of: rect, radii, to: point)
            guard corner.x > 0 && corner.y > 0 else { return max(corner.x - radii.width, corner.y - radii.height, 0) }
            return Self.distance(fromEllipse: radii, to: corner)
        case .polygon(let points):
            var nearest = Double.infinity
            var start = points.last ?? .zero
            for end in points {
                let edge = end - start
                let along = edge == .zero ? 0 : min(max((point - start).dot(edge) / edge.dot(edge), 0), 1)
                nearest = min(nearest, (point - (start + edge * along)).length)
                start = end
            }
            return nearest
        }
    }

    /// From the centre of the nearest corner's ellipse, mirrored so that outward is positive.
    private static func offsetFromCorner(of rect: Rect, _ radii: Size, to point: SurfacePoint) -> Vector {
        Vector(
            x: max(rect.min.x - point.x, point.x - rect.max.x) + radii.width,
            y: max(rect.min.y - point.y, point.y - rect.max.y) + radii.height)
    }

    /// There is no closed form, so this bisects for the foot of the normal through the point.
    private static func distance(fromEllipse radii: Size, to point: Vector) -> Double {
        let (a, b) = (radii.width, radii.height)
        guard a != b && a > 0 && b > 0 else { return max(point.length - min(a, b), 0) }
        func foot(_ t: Double) -> Vector { Vector(x: a * point.x / (t + a * a), y: b * point.y / (t + b * b)) }
        var (low, high) = (0.0, Vector(x: a * point.x, y: b * point.y).length)
        for _ in 0..<60 {
            let middle = (low + high) / 2
            if foot(middle).length > 1 { low = middle } else { high = middle }
        }
        return (point - Vector(x: a * foot(high).x, y: b * foot(high).y)).length
    }
}
