import TouchValues

/// The region that a contact lands on.
package struct Hit {
    package var region: Region
    /// How far outside the shape a near miss was; nil for an exact hit.
    package var miss: Double?
}

extension Layout {
    package func hit(_ point: SurfacePoint) -> Hit? {
        guard let file = layers.first else { return nil }
        let (exact, clients) = (file.exactHit(point), layers.dropFirst())
        if let critical = file.criticalHit(point, under: exact) { return file.refine(critical, at: point) }
        var best = exact.map { file.refine($0, at: point) } ?? file.nearMiss(point)
        guard !clients.isEmpty && best?.region.liesAboveClients != true else { return best }
        if let hit = hit(point, onClients: clients) { return hit }
        for layer in clients where exact == nil { best = layer.nearMiss(point, beating: best) }
        return best
    }

    /// The topmost candidate whose shape holds the point.
    package func exactHit(_ point: SurfacePoint) -> Region? {
        layers.reversed().lazy.compactMap { layer in
            let exact = layer.exactHit(point)
            return layer.criticalHit(point, under: exact) ?? exact
        }.first
    }

    /// Nil if the point lies in no shape of a client's, and in no gap of a client's grid.
    private func hit(_ point: SurfacePoint, onClients clients: ArraySlice<Layer>) -> Hit? {
        var top: (hit: Hit, user: UInt32?)?
        for layer in clients.reversed() {
            // Another user's critical region must not rise through a PIN pad that was put above it.
            if let top, !layer.hasCritical || layer.user != top.user { continue }
            let exact = layer.exactHit(point)
            if let critical = layer.criticalHit(point, under: exact) { return layer.refine(critical, at: point) }
            guard top == nil else { continue }
            if let exact {
                top = (layer.refine(exact, at: point), layer.user)
            } else if let grid = layer.gridWithGap(at: point) {
                top = (layer.nearMiss(point) ?? Hit(region: grid), layer.user)
            }
        }
        return top?.hit
    }
}

extension Layer {
    /// What a search looks for.
    private enum Target {
        case shape, criticalShape, gap
    }

    fileprivate func exactHit(_ point: SurfacePoint) -> Region? { topmost(.shape, at: point, among: roots) }

    /// The topmost critical region at the point, unless `exact`, which is the usual hit, is a dead zone.
    fileprivate func criticalHit(_ point: SurfacePoint, under exact: Region?) -> Region? {
        guard hasCritical, let exact, !exact.spec.isDeadZone else { return nil }
        return exact.isCritical ? exact : topmost(.criticalShape, at: point, among: roots)
    }

    fileprivate func gridWithGap(at point: SurfacePoint) -> Region? {
        hasGaps ? topmost(.gap, at: point, among: roots) : nil
    }

    /// Turns an exact hit into a descendant's near miss, if there is one. No other near miss beats it.
    fileprivate func refine(_ exact: Region, at point: SurfacePoint) -> Hit {
        var best: Hit?
        if hasSlop { findNearMiss(point + (exact.contentOffset - exact.shift), among: exact.children, &best) }
        return best ?? Hit(region: exact)
    }

    fileprivate func nearMiss(_ point: SurfacePoint, beating rival: Hit? = nil) -> Hit? {
        var best = rival
        if hasSlop { findNearMiss(point, among: roots, &best) }
        return best
    }

    private func topmost(_ target: Target, at point: SurfacePoint, among siblings: BoxTree) -> Region? {
        var top = -1
        siblings.search(point, above: &top) { index, top in
            let region = regions[index]
            guard region.isSwitchedOn else { return }
            let admits = region.admits(point)
            if admits, let inner = topmost(target, at: point + region.contentOffset, among: region.children) {
                return top = inner.index
            }
            let isHit =
                switch target {
                case .shape: region.spec.takesContacts && region.homeShape.contains(point)
                case .criticalShape: region.isCritical && region.spec.takesContacts && region.homeShape.contains(point)
                case .gap: admits && region.cells?.hasGap(at: point + region.contentOffset) == true
                }
            if isHit { top = index }
        }
        return top < 0 ? nil : regions[top]
    }

    /// Replaces `best`, which is of this layer or a lower one, by any near miss that is nearer, or as near and on top.
    private func findNearMiss(_ point: SurfacePoint, among siblings: BoxTree, _ best: inout Hit?) {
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

    /// For a region of the file: whether no client's region can cover it, as none may a dead zone or a stop button.
    fileprivate var liesAboveClients: Bool {
        spec.isDeadZone || isCritical || lineage.contains { $0.worksWhileLocked && $0.spec.hasButton }
    }
}
