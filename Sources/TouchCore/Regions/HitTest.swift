import TouchValues

/// The region that a contact lands on.
package struct Hit: Equatable {
    package var region: Int
    /// How far outside the shape a near miss was; nil for an exact hit.
    package var miss: Double?
}

extension Layout {
    package func hit(_ point: SurfacePoint) -> Hit? {
        // Clients' regions lie above the file's, but never above its dead zones.
        if fileRegionCount < regions.count, let hit = hit(point, below: fileRegionCount),
            regions[hit.region].spec.isDeadZone
        {
            return hit
        }
        return hit(point, below: regions.count)
    }

    /// The candidate closest to a point that it does not hold. This looks at every region.
    package func nearestCandidate(to point: SurfacePoint) -> Hit? {
        regions.indices.lazy.filter { self.regions[$0].isCandidate && !self.regions[$0].shape.contains(point) }
            .map { Hit(region: $0, miss: self.regions[$0].shape.distance(to: point)) }
            .min { $0.miss ?? 0 < $1.miss ?? 0 }
    }

    /// The topmost candidate whose shape holds the point.
    package func exactHit(_ point: SurfacePoint, below limit: Int = .max) -> Int? {
        var top = -1
        candidates.search(point, above: &top) { index, top in
            if index < limit && regions[index].shape.contains(point) { top = index }
        }
        return top < 0 ? nil : top
    }

    private func hit(_ point: SurfacePoint, below limit: Int) -> Hit? {
        let exact = exactHit(point, below: limit)
        var best = exact.map { Hit(region: $0) }
        guard hasSlop else { return best }
        var floor = exact ?? -1
        candidates.search(point, above: &floor) { index, _ in
            guard index < limit && regions[index].slop > 0 else { return }
            let distance = regions[index].shape.distance(to: point).snapped
            guard !distance.exceeds(regions[index].slop), exact.map({ isAncestor($0, of: index) }) ?? true else {
                return
            }
            if let rival = best, let miss = rival.miss, (miss, index) < (distance, rival.region) { return }
            best = Hit(region: index, miss: distance)
        }
        return best
    }

    private func isAncestor(_ ancestor: Int, of region: Int) -> Bool {
        var current = regions[region].parent
        while let index = current, index > ancestor { current = regions[index].parent }
        return current == ancestor
    }
}
