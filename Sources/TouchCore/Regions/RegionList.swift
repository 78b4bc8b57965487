import TouchValues

/// The file's regions on a surface, or one set of a client's, before any device gives them a size.
package struct RegionList {
    package let owner: Owner
    /// The region of the file whose children a client's regions become, if there is one.
    package let parent: String?
    /// The user of the client that owns it.
    package var user: UInt32?
    /// What a client's regions cost. It is zero for the file's.
    var cost = RegionCost()
    package let index: RegionIndex
    /// What clients have switched, by name.
    package var switches: [String: Bool]
    /// The positions of the regions that scroll, by name.
    package private(set) var scrolls: [String: ScrollPosition] = [:]
    /// The values of the regions that have one, by name. The engine gives them their new options once the list is in force.
    package private(set) var values: [String: ControlValue] = [:]

    /// Regions keep the positions and the values that they had in `earlier`.
    package init(
        _ index: RegionIndex, owner: Owner = .file, parent: String? = nil, switches: [String: Bool] = [:],
        after earlier: RegionList? = nil
    ) {
        self.owner = owner
        self.parent = parent
        self.index = index
        self.switches = switches
        for name in index.scrolling { scrolls[name] = earlier?.scrolls[name] ?? ScrollPosition() }
        values.reserveCapacity(index.controls.count)
        for (name, control) in index.controls { values[name] = earlier?.values[name] ?? ControlValue(control) }
    }

    package init(_ specs: [RegionSpec], owner: Owner = .file, parent: String? = nil, after earlier: RegionList? = nil) {
        self.init(RegionIndex(specs), owner: owner, parent: parent, after: earlier)
    }

    package var specs: [RegionSpec] { index.specs }
    package var stated: [String: Bool] { index.stated }
    package var count: Int { stated.count }
}
