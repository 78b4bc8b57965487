import TouchValues

/// How far a region's children have been moved. All devices of a surface share it, and it outlasts changes of regions.
package final class ScrollPosition {
    /// How far the children have been moved left and up.
    package internal(set) var offset = Vector.zero
    /// The largest offset. Until the region has been placed, it is beyond what any region file can describe.
    package internal(set) var limit = Vector(x: 1e12, y: 1e12)

    /// The axis along which its region's gestures move it.
    var axis = TravelAxis.vertical
    /// The distance between its snap points along each axis, or 0 where it has none.
    package internal(set) var snap = Vector.zero
    /// How fast it is moving, in points a second, while it coasts or glides.
    var speed = 0.0
    /// Until when a finger counts as moving it, so that another finger does not take it over.
    var draggedUntil = Instant.zero

    /// Whether the content is larger than its frame along this axis.
    func canScroll(along axis: TravelAxis) -> Bool { axis.project(limit) != .zero }

    /// The nearest offset at which it may rest. The end of the content is a snap point too.
    func restingPoint(near offset: Vector) -> Vector {
        func nearest(to offset: Double, snap: Double, end: Double) -> Double {
            guard snap > 0 else { return offset }
            let multiple = min((offset / snap).rounded() * snap, end)
            return end - offset < abs(multiple - offset) ? end : multiple
        }
        let inside = clamped(offset)
        return Vector(
            x: nearest(to: inside.x, snap: snap.x, end: limit.x), y: nearest(to: inside.y, snap: snap.y, end: limit.y))
    }

    /// An offset, kept between the two snap points next to the one that is nearest to `origin`.
    func withinOneSnap(_ offset: Vector, of origin: Vector) -> Vector {
        func limited(_ offset: Double, around middle: Double, snap: Double) -> Double {
            guard snap > 0 else { return offset }
            return min(max(offset, ((middle / snap).snapped.rounded(.up) - 1) * snap), middle + snap)
        }
        let middle = restingPoint(near: origin)
        return Vector(
            x: limited(offset.x, around: middle.x, snap: snap.x), y: limited(offset.y, around: middle.y, snap: snap.y))
    }

    /// Makes it as it is before its region has been placed.
    func forgetLimits() {
        limit = ScrollPosition().limit
        snap = .zero
    }

    func clamped(_ offset: Vector) -> Vector {
        Vector(x: min(max(offset.x, 0), limit.x), y: min(max(offset.y, 0), limit.y))
    }

    /// A velocity without the part that would take the content past an end.
    func unblocked(_ velocity: Vector, at offset: Vector) -> Vector {
        Vector(
            x: (velocity.x < 0 ? offset.x > 0 : offset.x < limit.x) ? velocity.x : 0,
            y: (velocity.y < 0 ? offset.y > 0 : offset.y < limit.y) ? velocity.y : 0)
    }

    func notice(region: String, of owner: Owner, on surface: String) -> Notice {
        var summary = ScrollSummary()
        summary.region = region
        summary.surface = surface
        summary.offset = .zero + offset
        summary.owner = owner
        return .scrolled(summary)
    }
}
