import TouchValues

/// The region that a contact lands on.
package struct Hit {
    package var region: Region
    /// How far outside the shape a near miss was; nil for an exact hit.
    package var miss: Double?
}

extension Layout {
    package func hit(_ point: SurfacePoint) -> Hit? {
        let usual = hitAsideFromModal(point)
        guard let modal else { return usual }
        if let region = usual?.region, region.isCritical || (region.spec.isDeadZone && region.owner == .file) {
            return usual
        }
        guard !modal.isClipped(at: point) else { return nil }
        let home = point + modal.shift * -1
        return modalAlone.topmost(.shape, at: home)?.refinedHit(at: point) ?? modalAlone.nearMiss(home)
    }

    /// The topmost candidate whose shape holds the point, leaving modality aside.
    package func exactHit(_ point: SurfacePoint) -> Region? {
        layers.reversed().lazy.compactMap { layer in
            let exact = layer.roots.topmost(.shape, at: point)
            return layer.roots.criticalHit(point, under: exact) ?? exact
        }.first
    }

    private func hitAsideFromModal(_ point: SurfacePoint) -> Hit? {
        guard let file = layers.first?.roots else { return nil }
        let (exact, clients) = (file.topmost(.shape, at: point), layers.dropFirst())
        if let critical = file.criticalHit(point, under: exact) { return critical.refinedHit(at: point) }
        var best = exact?.refinedHit(at: point) ?? file.nearMiss(point)
        guard !clients.isEmpty && best?.region.liesAboveClients != true else { return best }
        if let hit = hit(point, onClients: clients) { return hit }
        for layer in clients where exact == nil {
            if let near = layer.roots.nearMiss(point), near.miss ?? 0 <= best?.miss ?? .infinity { best = near }
        }
        return best
    }

    /// The hit on clients' layers. It is nil if the point lies in no shape of theirs, and in no gap of their grids.
    private func hit(_ point: SurfacePoint, onClients clients: ArraySlice<Layer>) -> Hit? {
        var top: (hit: Hit, user: UInt32?)?
        for layer in clients.reversed() {
            let (roots, user) = (layer.roots, layer.list.user)
            // Another user's critical region must not rise through a PIN pad that was put above it.
            if let top, !roots.features.contains(.critical) || user != top.user { continue }
            let exact = roots.topmost(.shape, at: point)
            if let critical = roots.criticalHit(point, under: exact) { return critical.refinedHit(at: point) }
            guard top == nil else { continue }
            if let exact {
                top = (exact.refinedHit(at: point), user)
            } else if roots.features.contains(.gaps), let grid = roots.topmost(.gap, at: point) {
                top = (roots.nearMiss(point) ?? Hit(region: grid), user)
            }
        }
        return top?.hit
    }
}

/// The searches. Each takes a point as it is before the siblings' ancestors have moved them.
extension Siblings {
    /// What a search looks for.
    fileprivate enum Target {
        case shape, criticalShape, gap
    }

    /// The topmost critical region at the point, unless `exact`, which is the usual hit, is a dead zone.
    fileprivate func criticalHit(_ point: SurfacePoint, under exact: Region?) -> Region? {
        guard features.contains(.critical), let exact, !exact.spec.isDeadZone else { return nil }
        return exact.isCritical ? exact : topmost(.criticalShape, at: point)
    }

    fileprivate func topmost(_ target: Target, at point: SurfacePoint) -> Region? {
        var top = -1
        var found: Region?
        boxes.search(point, above: &top) { place, top in
            let region = regions[place]
            guard region.isSwitchedOn else { return }
            let admits = region.admits(point)
            let inner = admits ? region.children.topmost(target, at: point + region.contentOffset) : nil
            let isHit =
                switch target {
                case _ where inner != nil: true
                case .shape: region.spec.takesContacts && region.homeShape.contains(point)
                case .criticalShape: region.isCritical && region.spec.takesContacts && region.homeShape.contains(point)
                case .gap: admits && region.cells?.hasGap(at: point + region.contentOffset) == true
                }
            guard isHit else { return }
            top = place
            found = inner ?? region
        }
        return found
    }

    /// The nearest region whose `hit_slop` reaches the point, and of those that are as near the topmost.
    fileprivate func nearMiss(_ point: SurfacePoint) -> Hit? {
        guard features.contains(.slop) else { return nil }
        var best: Hit?
        func consider(_ hit: Hit?) {
            guard let hit, let miss = hit.miss else { return }
            if let rival = best, let least = rival.miss,
                least < miss || (least == miss && rival.region.follows(hit.region))
            {
                return
            }
            best = hit
        }
        var floor = -1
        boxes.search(point, above: &floor) { place, _ in
            let region = regions[place]
            guard region.isSwitchedOn else { return }
            if region.admits(point) { consider(region.children.nearMiss(point + region.contentOffset)) }
            guard region.spec.takesContacts && region.slop > 0 else { return }
            let distance = region.homeShape.distance(to: point).snapped
            if !distance.exceeds(region.slop) { consider(Hit(region: region, miss: distance)) }
        }
        return best
    }
}

extension Region {
    /// Whether no client's layer can cover it, as none may a dead zone or a stop button of the file.
    var liesAboveClients: Bool {
        spec.isDeadZone || isCritical || lineage.contains { $0.worksWhileLocked && $0.spec.hasButton }
    }

    /// An exact hit on it, or a descendant's near miss if there is one. No other near miss beats an exact hit.
    fileprivate func refinedHit(at point: SurfacePoint) -> Hit {
        let near = children.features.contains(.slop) ? children.nearMiss(point + (contentOffset - shift)) : nil
        return near ?? Hit(region: self)
    }

    /// Whether a landing here, before any ancestor's offset, may reach its descendants.
    fileprivate func admits(_ point: SurfacePoint) -> Bool { !clips || homeShape.contains(point) }
}
