import TouchValues

/// One list of regions, placed for one device: the file's, or one of a client's.
final class Layer {
    private(set) var list: RegionList
    /// Its topmost regions. Those of a list that has a `parent` are among that region's children instead.
    var roots = Siblings()
    private var byName: [String: Region] = [:]

    init(_ list: RegionList) {
        self.list = list
        byName.reserveCapacity(list.count)
    }

    // A region, its children and its gestures refer to each other.
    deinit { removeRegions() }

    var owner: Owner { list.owner }

    subscript(name: String) -> Region? { byName[name] }

    /// Takes up a new list, which has yet to be placed. Regions whose names stay keep their identity.
    func replace(with replacement: RegionList) {
        list = replacement
        byName.reserveCapacity(list.count)
    }

    /// Removes the regions that the list no longer has, once it has been placed.
    func removeFormerRegions() {
        guard byName.count > list.count else { return }
        guard list.count > 0 else { return removeRegions() }
        for name in byName.keys.filter({ list.stated[$0] == nil }) { byName.removeValue(forKey: name)?.remove() }
    }

    /// The region for one of the list's specs.
    func region(for spec: RegionSpec) -> Region {
        if let region = byName[spec.name] { return region }
        let region = Region(spec, owner: owner)
        byName[spec.name] = region
        return region
    }

    func setSwitch(ofRegion name: String, to isOn: Bool) {
        guard list.stated[name] != nil else { return }
        list.switches[name] = isOn
        byName[name]?.isSwitchedOn = isOn
    }

    func removeRegions() {
        for region in byName.values { region.remove() }
        byName = [:]
    }
}
