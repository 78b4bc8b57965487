import TouchValues

extension Layout {
    /// What a touch at a point would hit, or nearly hit.
    package func explainHit(at point: SurfacePoint) -> String {
        let (hit, regions) = (hit(point), regions)
        var text = "hit no region"
        if let hit {
            let region = hit.region
            text = "hit \(region.spec.isDeadZone ? "the dead zone " : "")\(region.spec.name.quoted)"
            if let miss = hit.miss { text += ", \(miss.brief) points outside it (hit_slop \(region.slop.brief))" }
        }
        if let modal, hit == nil { return text + "; only the modal region \(modal.spec.name.quoted) takes landings" }
        let isOff = { (region: Region) in
            !region.isEnabled && !region.spec.gestures.isEmpty && region.shape.contains(point)
                && !region.isClipped(at: point)
        }
        if let disabled = regions.last(where: isOff) { text += "; \(disabled.spec.name.quoted) is there, but disabled" }
        if hit == nil, let clipped = regions.last(where: { $0.isCandidate && $0.shape.contains(point) }) {
            text += "; \(clipped.spec.name.quoted) is there, but clipped"
        }
        let misses = regions.lazy.filter { $0.isCandidate && !$0.shape.contains(point) && !$0.isClipped(at: point) }.map
        {
            ($0, $0.shape.distance(to: point))
        }
        if let (region, miss) = misses.min(by: { $0.1 < $1.1 }), region !== hit?.region,
            hit == nil || miss < 5 * metrics.pointsPerMillimetre
        {
            text += "; missed \(region.spec.name.quoted) by \(miss.brief) points (hit_slop \(region.slop.brief))"
        }
        return text
    }
}
