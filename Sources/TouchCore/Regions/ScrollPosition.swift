import TouchValues

/// How far a region's children have been moved. All devices of a surface share it, and it outlasts changes of regions.
package final class ScrollPosition {
    /// How far the children have been moved left and up.
    package internal(set) var offset = Vector.zero
    /// The largest offset. Until the region has been placed, it is beyond what any region file can describe.
    var limit = Vector(x: 1e12, y: 1e12)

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
        (summary.region, summary.owner, summary.surface, summary.offset) = (region, owner, surface, .zero + offset)
        return .scrolled(summary)
    }
}
