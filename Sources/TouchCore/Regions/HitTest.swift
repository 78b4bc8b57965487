import TouchValues

/// The region that a contact lands on.
package struct Hit {
    package var region: Region
    /// How far outside the shape a near miss was; nil for an exact hit.
    package var miss: Double?
}

extension Layout {
    package func hit(_ point: SurfacePoint) -> Hit? {
        // Clients' regions lie above the file's, but never above its dead zones.
        if layers.count > 1, let hit = hit(point, in: layers.prefix(1)), hit.region.spec.isDeadZone { return hit }
        return hit(point, in: layers[...])
    }

    /// The topmost candidate whose shape holds the point.
    package func exactHit(_ point: SurfacePoint) -> Region? {
        layers.reversed().lazy.compactMap { $0.exactHit(point, among: $0.roots) }.first
    }

    private func hit(_ point: SurfacePoint, in layers: ArraySlice<Layer>) -> Hit? {
        var best: Hit?
        for layer in layers.reversed() {
            guard let exact = layer.exactHit(point, among: layer.roots) else { continue }
            // Only a descendant's near miss beats an exact hit.
            if layer.hasSlop {
                layer.findNearMiss(point + (exact.contentOffset - exact.shift), among: exact.children, &best)
            }
            return best ?? Hit(region: exact)
        }
        for layer in layers where layer.hasSlop { layer.findNearMiss(point, among: layer.roots, &best) }
        return best
    }
}

extension Layer {
    fileprivate func exactHit(_ point: SurfacePoint, among siblings: BoxTree) -> Region? {
        var top = -1
        siblings.search(point, above: &top) { index, top in
            let region = regions[index]
            guard region.isSwitchedOn else { return }
            if region.admits(point), let inner = exactHit(point + region.contentOffset, among: region.children) {
                top = inner.index
            } else if region.spec.takesContacts && region.homeShape.contains(point) {
                top = index
            }
        }
        return top < 0 ? nil : regions[top]
    }

    /// Replaces `best`, which is of this layer or a lower one, by any near miss that is nearer, or as near and on top.
    fileprivate func findNearMiss(_ point: SurfacePoint, among siblings: BoxTree, _ best: inout Hit?) {
        var floor = -1
        siblings.search(point, above: &floor) { index, _ in
            let region = regions[index]
            guard region.isSwitchedOn else { return }
            if region.admits(point) { findNearMiss(point + region.contentOffset, among: region.children, &best) }
            guard region.spec.takesContacts && region.slop > 0 else { return }
            let distance = region.homeShape.distance(to: point).snapped
            guard !distance.exceeds(region.slop) else { return }
            if let rival = best, let miss = rival.miss {
                let isBelowRival = rival.region.owner == owner && rival.region.index > index
                if miss < distance || (miss == distance && isBelowRival) { return }
            }
            best = Hit(region: region, miss: distance)
        }
    }
}

extension Region {
    /// Whether a landing here, before any ancestor's offset, may reach its descendants.
    fileprivate func admits(_ point: SurfacePoint) -> Bool { !clips || homeShape.contains(point) }
}
