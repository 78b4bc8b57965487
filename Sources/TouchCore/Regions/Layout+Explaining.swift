import TouchValues

extension Layout {
    /// What a touch at a point would hit, or nearly hit.
    package func explainHit(at point: SurfacePoint) -> String {
        let hit = hit(point)
        var text = "hit no region"
        if let hit {
            let region = regions[hit.region]
            text = "hit \(region.spec.isDeadZone ? "the dead zone " : "")\(region.spec.name.quoted)"
            if let miss = hit.miss { text += ", \(miss.brief) points outside it (hit_slop \(region.slop.brief))" }
        }
        let isOff = { (region: Region) in
            !region.isEnabled && !region.spec.gestures.isEmpty && region.shape.contains(point)
        }
        if let disabled = regions.last(where: isOff) { text += "; \(disabled.spec.name.quoted) is there, but disabled" }
        if let near = nearestCandidate(to: point), near.region != hit?.region, let miss = near.miss,
            hit == nil || miss < 5 * metrics.pointsPerMillimetre
        {
            let region = regions[near.region]
            text += "; missed \(region.spec.name.quoted) by \(miss.brief) points (hit_slop \(region.slop.brief))"
        }
        return text
    }
}
