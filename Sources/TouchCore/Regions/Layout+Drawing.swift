import TouchValues

extension Layout {
    /// The heights at which regions lie, from the bottom up. A region lies at least as high as its parent.
    private enum Level: Int, CaseIterable {
        case file, client, aboveClients, modal, topmostModal, clientCritical, fileCritical
    }

    /// The regions that a client knows, in the order in which to draw them, so that the eye and the finger agree on what
    /// is on top.
    package func drawingOrder(for client: Owner) -> [Region] {
        var levels = [[Region]](repeating: [], count: Level.allCases.count)
        let hasOwnLayer = layers.dropFirst().contains { $0.owner == client && $0.list.count > 0 }
        func add(_ siblings: Siblings, above floor: Level, isInFile: Bool) {
            for region in siblings.regions where region.owner.isVisible(to: client) {
                let own: Level =
                    if region.isCritical {
                        isInFile ? .fileCritical : .clientCritical
                    } else if region.spec.isModal {
                        region === modal ? .topmostModal : .modal
                    } else {
                        hasOwnLayer && isInFile && region.liesAboveClients ? .aboveClients : .file
                    }
                let level = own.rawValue > floor.rawValue ? own : floor
                levels[level.rawValue].append(region)
                add(region.children, above: level, isInFile: isInFile)
            }
        }
        for layer in layers {
            add(layer.roots, above: layer.owner == .file ? .file : .client, isInFile: layer.owner == .file)
        }
        return Array(levels.joined())
    }

    /// A point at which a finger lands on a region, or failing that on a descendant. It is as near its middle as can be.
    package func landingPoint(on region: Region) throws(ChangeError) -> SurfacePoint {
        func unreachable(_ cause: String) -> ChangeError {
            ChangeError(.contradiction, "region \(region.spec.name.quoted) \(cause)")
        }
        if let off = region.lineage.first(where: { !$0.isSwitchedOn }) {
            throw unreachable("is switched off" + (off === region ? "" : ", along with \(off.spec.name.quoted)"))
        }
        guard let area = region.visibleBounds?.intersection(Rect(size: metrics.size)) else {
            throw unreachable(
                region.lineage.dropFirst().contains { $0.scroll != nil }
                    ? "is scrolled out of sight" : "is out of sight")
        }
        let shares = (-7...7).flatMap { y in (-7...7).map { Vector(x: Double($0) / 15, y: Double(y) / 15) } }
        let hits = shares.sorted { $0.length < $1.length }.lazy.map { share in
            let point = area.center + Vector(x: share.x * area.size.width, y: share.y * area.size.height)
            return (point: point, region: self.hit(point)?.region)
        }
        let own = region.spec.takesContacts ? hits.first { $0.region === region } : nil
        if let found = own ?? hits.first(where: { $0.region?.lineage.contains(region) == true }) { return found.point }
        // A label has no gestures, and a touch on it goes to the button that it is in.
        let around = region.spec.takesContacts ? [] : Array(region.lineage)
        if let found = hits.first(where: { hit in around.contains { $0 === hit.region } }) { return found.point }
        if let modal, isBlocked(region) {
            throw unreachable("is covered by the modal region \(modal.spec.name.quoted)")
        }
        guard region.spec.takesContacts else { throw unreachable("has no gestures") }
        throw unreachable(
            hits.compactMap(\.region).first.map { "is covered by \($0.spec.name.quoted)" } ?? "has no area")
    }
}
