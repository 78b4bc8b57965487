import TouchValues

/// One list of regions, placed for one device: the file's, or one of a client's.
final class Layer {
    private(set) var list: RegionList
    /// Its topmost regions. Those of a list that has a `parent` are among that region's children instead.
    var roots = Siblings()
    private var byName: [String: Region] = [:]
    /// The same regions in the order of their making, in which a pass over thousands finds them close together in memory.
    private var regions: [Region] = []

    init(_ list: RegionList) {
        self.list = list
        byName.reserveCapacity(list.count)
    }

    // A region, its children and its gestures refer to each other.
    deinit { _ = removeRegions() }

    var owner: Owner { list.owner }

    subscript(name: String) -> Region? { byName[name] }

    /// Takes up a new list, which has yet to be placed, and returns the regions that it no longer has. Regions whose names
    /// stay keep their identity.
    func replace(with replacement: RegionList) -> [Region] {
        list = replacement
        defer { byName.reserveCapacity(list.count) }
        let gone = regions.filter { replacement.stated[$0.spec.name] == nil }
        guard gone.count < regions.count else { return removeRegions() }
        for region in gone { byName.removeValue(forKey: region.spec.name)?.remove() }
        if !gone.isEmpty { regions.removeAll(where: \.isRemoved) }
        return gone
    }

    /// The region for one of the list's specs.
    func region(for reference: SpecReference) -> Region {
        let name = reference.spec.name
        if let region = byName[name] { return region }
        let region = Region(reference, owner: owner)
        byName[name] = region
        regions.append(region)
        return region
    }

    func setSwitch(ofRegion name: String, to isOn: Bool) {
        guard list.stated[name] != nil else { return }
        list.switches[name] = isOn
        byName[name]?.isSwitchedOn = isOn
    }

    /// Removes all regions, and returns them.
    func removeRegions() -> [Region] {
        for region in regions { region.remove() }
        byName = [:]
        defer { regions = [] }
        return regions
    }
}
