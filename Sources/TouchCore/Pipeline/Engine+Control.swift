import TouchValues

/// Why a change was not made.
package struct ChangeError: Error {
    package enum Cause {
        case contradiction, unknownRegion, unknownSurface, limit
    }

    package let cause: Cause
    package let message: String

    init(_ cause: Cause, _ message: String) { (self.cause, self.message) = (cause, message) }
}

/// What clients may change while the daemon runs. Each change is made whole, or not at all.
extension Engine {
    /// A name is one of the client's own regions if it has such a one, and otherwise the file's.
    package func setEnabled(enable: [String], disable: [String], reset: Bool, by owner: Owner, at time: Instant)
        throws(ChangeError)
    {
        if let both = Set(enable).intersection(disable).first {
            throw ChangeError(.contradiction, "\(both.quoted) is in both 'enable' and 'disable'")
        }
        var homes: [String: (surface: Surface, layer: Int)] = [:]
        for visible in [Owner.file, owner] {
            for surface in surfaces {
                guard let layer = surface.layers.firstIndex(where: { $0.owner == visible }) else { continue }
                surface.layers[layer].regions.forEachRegion { homes[$0.name] = (surface, layer) }
            }
        }
        if let name = (enable + disable).first(where: { homes[$0] == nil }) {
            throw ChangeError(
                .unknownRegion,
                Spelling.unknown("region", name, among: homes.keys.sorted()))
        }

        advance(to: time)
        for surface in surfaces where reset {
            for (index, layer) in surface.layers.enumerated() where layer.owner.isVisible(to: owner) {
                surface.layers[index].enabled = [:]
            }
        }
        for (name, isEnabled) in enable.map({ ($0, true) }) + disable.map({ ($0, false) }) {
            if let home = homes[name] { home.surface.layers[home.layer].enabled[name] = isEnabled }
        }
        for pipeline in pipelines { pipeline.relayout(because: .disabled, at: time) }
    }

    package func setRegions(_ regions: [RegionSpec], on surface: Surface, by owner: Owner, at time: Instant)
        throws(ChangeError)
    {
        var count = 0
        for layer in surface.layers.dropFirst() where layer.owner != owner {
            layer.regions.forEachRegion { _ in count += 1 }
        }
        var longestName = 0
        regions.forEachRegion { (count, longestName) = (count + 1, max(longestName, $0.name.utf8.count)) }
        // Globs are matched against names while input waits.
        guard longestName <= 1024 else {
            throw ChangeError(.limit, "a region's name is longer than the limit of 1 KiB")
        }
        guard count <= RegionSpec.limit else {
            throw ChangeError(
                .limit, "the clients of this surface would have more than \(RegionSpec.limitText) between them")
        }

        advance(to: time)
        let layer = Layout.Layer(owner: owner, regions: regions)
        if let index = surface.layers.firstIndex(where: { $0.owner == owner }) {
            surface.layers[index] = layer
        } else {
            surface.layers.append(layer)
        }
        relayout(surface, at: time)
    }

    package func hasRegions(of owner: Owner) -> Bool { surfaces.contains { $0.layers.contains { $0.owner == owner } } }

    package func removeRegions(of owner: Owner, at time: Instant) {
        for surface in surfaces where surface.layers.contains(where: { $0.owner == owner }) {
            surface.layers.removeAll { $0.owner == owner }
            relayout(surface, at: time)
        }
    }

    /// Without a name, all of them.
    package func surfaces(named name: String?) throws(ChangeError) -> [Surface] {
        guard let name else { return surfaces }
        guard let surface = surfaces.first(where: { $0.name == name }) else {
            throw ChangeError(
                .unknownSurface,
                Spelling.unknown("surface", name, among: surfaces.map(\.name)))
        }
        return [surface]
    }

    private func relayout(_ surface: Surface, at time: Instant) {
        for pipeline in pipelines where pipeline.surface === surface { pipeline.relayout(because: .reload, at: time) }
    }
}
