import TouchCore
import TouchValues

extension Layout {
    /// Regions that no touch can land on.
    var unreachableRegions: [Diagnostic] {
        let surface = Rect(size: metrics.size)
        let regions = regions
        let parents = Set(regions.filter(\.isCandidate).flatMap { $0.lineage.dropFirst() })
        return regions.compactMap { region in
            guard region.spec.takesContacts, !parents.contains(region) else { return nil }
            // A row can be scrolled into view.
            guard !region.lineage.dropFirst().contains(where: { $0.scroll != nil }) else { return nil }
            guard region.visibleBounds != nil || region.slop > 0 else {
                return .warning(
                    "region \(region.spec.name.quoted) is wholly clipped; move it, or remove its ancestor's 'clip'",
                    at: region.spec.mark)
            }
            let reach = region.shape.bounds.grown(by: region.slop)
            guard let visible = reach.intersection(surface) else {
                let size = "\(metrics.size.width.brief) x \(metrics.size.height.brief)"
                return .warning(
                    "region \(region.spec.name.quoted) is off the surface (\(size)); check its 'frame' and 'anchor'",
                    at: region.spec.mark)
            }
            // Nothing but a critical region can cover the inside of a modal one.
            guard region.isEnabled, !region.lineage.contains(where: \.spec.isModal),
                let cover = cover(of: region, in: region.shape.bounds.intersection(surface) ?? visible)
            else { return nil }
            return .warning(
                "region \(region.spec.name.quoted) is wholly covered by \(cover.spec.name.quoted); "
                    + "move it, list it later, or disable one of them", at: region.spec.mark)
        }
    }

    /// One of the regions that together hide all of `area`. In doubt, nil.
    private func cover(of region: Region, in area: Rect) -> Region? {
        var pieces = [area]
        var first: Region?
        for _ in 0..<64 {
            guard let piece = pieces.popLast() else { return first }
            guard let top = exactHit(piece.center), top.liesAbove(region) else { return nil }
            // A dialog is there to cover the page.
            guard !top.lineage.contains(where: \.spec.isModal) else { return nil }
            guard !top.lineage.dropFirst().contains(where: \.clips) else { return nil }
            let shape = top.shape
            first = first ?? top
            if shape == region.shape { return top }
            guard case .box(let box, let radii) = shape else { return nil }
            if radii.width == 0 {
                pieces += piece.subtracting(box)
            } else if !piece.corners.allSatisfy({ shape.distance(to: $0) == 0 }) {
                return nil
            }
        }
        return nil
    }
}

extension Rect {
    fileprivate var corners: [SurfacePoint] {
        [min, max, SurfacePoint(x: min.x, y: max.y), SurfacePoint(x: max.x, y: min.y)]
    }

    fileprivate func subtracting(_ other: Rect) -> [Rect] {
        guard let hole = intersection(other) else { return [self] }
        return [
            Rect(min: min, max: SurfacePoint(x: max.x, y: hole.min.y)),
            Rect(min: SurfacePoint(x: min.x, y: hole.max.y), max: max),
            Rect(min: SurfacePoint(x: min.x, y: hole.min.y), max: SurfacePoint(x: hole.min.x, y: hole.max.y)),
            Rect(min: SurfacePoint(x: hole.max.x, y: hole.min.y), max: SurfacePoint(x: max.x, y: hole.max.y)),
        ].filter { $0.size.width > 0 && $0.size.height > 0 }
    }
}
