import TouchValues

/// The regions that clients declare. A client has one list on each surface, and one more for each `parent`.
extension Engine {
    /// The most lists with a `parent` that one surface can have.
    private static var attachedLimit: Int { 256 }

    /// Replaces one of a client's lists. Returns the news that this has caused, for the caller to send once it has replied.
    @discardableResult
    package func setRegions(
        _ regions: ClientRegions, on surface: Surface, by owner: Owner, user: UInt32?, at time: Instant
    ) throws(ChangeError) -> [Notice] {
        let parent = regions.parent
        let index = surface.lists.firstIndex { $0.owner == owner && $0.parent == parent }
        var list = RegionList(regions.index, owner: owner, parent: parent, after: index.map { surface.lists[$0] })
        list.user = user
        list.cost = regions.cost
        let file = surface.lists[0]
        if let parent, file.stated[parent] == nil, index == nil || list.count > 0 {
            throw ChangeError(
                .unknownRegion,
                "'parent' names no region of the file: "
                    + Spelling.unknown("region", parent, among: file.index.names(upTo: 500)))
        }
        try check(
            list, beside: surface.lists.indices.filter { $0 > 0 && $0 != index }.map { surface.lists[$0] }, on: surface)

        advance(to: time)
        // Only a layout that is there before the change can tell that a modal region has appeared.
        pipeline(of: surface, at: time)
        if let index { surface.lists[index] = list } else { surface.lists.append(list) }
        surface.lists.removeAll { $0.parent != nil && $0.count == 0 }
        changeLayouts(of: surface, because: .reload, at: time) { $0.replace(list) }
        guard parent != nil else { return fitPositions(of: list, on: surface, at: time) }
        return fitPositions(on: surface, at: time) + (movesOthers(list, on: surface, at: time) ? [.regionsChanged] : [])
    }

    package func hasRegions(of owner: Owner) -> Bool { surfaces.contains { $0.lists.contains { $0.owner == owner } } }

    package func removeRegions(of owner: Owner, at time: Instant) {
        for surface in surfaces where surface.lists.contains(where: { $0.owner == owner }) {
            let attached = surface.lists.filter { $0.owner == owner && $0.parent != nil }
            surface.lists.removeAll { $0.owner == owner }
            changeLayouts(of: surface, because: .reload, at: time) { $0.removeRegions(of: owner) }
            guard !attached.isEmpty else { continue }
            let isNews = attached.contains { movesOthers($0, on: surface, at: time) }
            for notice in fitPositions(on: surface, at: time) + (isNews ? [.regionsChanged] : []) {
                output.send(notice, at: time)
            }
        }
    }

    /// Whether a list shares its parent's grid with regions that are not its own, whose cells then depend on it.
    private func movesOthers(_ list: RegionList, on surface: Surface, at time: Instant) -> Bool {
        guard let host = list.parent.flatMap({ pipeline(of: surface, at: time)?.layout.region(named: $0, of: .file) })
        else { return false }
        return host.spec.grid != nil
            && host.children.regions.contains { $0.owner != list.owner && $0.spec.frame == nil }
    }

    /// Refuses a list whose names clash with its client's others, or that breaks a limit beside the other clients' lists.
    private func check(_ list: RegionList, beside others: [RegionList], on surface: Surface) throws(ChangeError) {
        // Globs are matched against names while input waits.
        if let name = list.stated.keys.first(where: { $0.utf8.count > 1024 }) {
            throw ChangeError(.limit, "the name of region \(name.quoted) is longer than the limit of 1 KiB")
        }
        guard others.reduce(list.count, { $0 + $1.count }) <= RegionSpec.limit else {
            throw ChangeError(
                .limit, "the clients of this surface would have more than \(RegionSpec.limitText) between them")
        }
        guard list.parent == nil || others.count(where: { $0.parent != nil }) < Self.attachedLimit else {
            throw ChangeError(
                .limit, "the clients of this surface would have more than the limit of 256 sets with a 'parent'")
        }
        for own in others.filter({ $0.owner == list.owner }) {
            let (fewer, more) = own.count < list.count ? (own, list) : (list, own)
            guard let name = fewer.stated.keys.first(where: { more.stated[$0] != nil }) else { continue }
            let place = own.parent.map { "under \($0.quoted)" } ?? "with no 'parent'"
            throw ChangeError(
                .invalidRegions, "this client already has a region \(name.quoted), \(place); choose another name")
        }
        let sets = others.filter { $0.owner == list.owner } + [list]
        if let name = sets.compactMap(\.parent).first(where: { parent in sets.contains { $0.stated[parent] != nil } }) {
            throw ChangeError(
                .invalidRegions,
                "\(name.quoted) is a 'parent' of this client's, so none of its regions can have that name")
        }
        let elsewhere = surfaces.filter { $0 !== surface }.flatMap { $0.lists.map(\.cost) }
        if let excess = list.cost.excess(beside: others.map(\.cost), elsewhere: elsewhere) {
            throw ChangeError(.limit, excess)
        }
    }
}
