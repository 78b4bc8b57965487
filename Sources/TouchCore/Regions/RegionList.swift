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
    package let specs: [RegionSpec]
    /// What each region's own `enabled` says, by its name.
    package private(set) var stated: [String: Bool] = [:]
    /// What clients have switched, by name.
    package var switches: [String: Bool]
    /// The positions of the regions that scroll, by name.
    package private(set) var scrolls: [String: ScrollPosition] = [:]

    /// The values of the regions that have one, by name.
    package private(set) var values: [String: ControlValue] = [:]
    /// What the regions say of those values now. The engine applies that once the list is in force.
    private(set) var controls: [String: ControlSpec] = [:]

    /// Regions keep the positions and the values that they had in `earlier`.
    package init(
        _ specs: [RegionSpec], owner: Owner = .file, parent: String? = nil, switches: [String: Bool] = [:],
        after earlier: RegionList? = nil
    ) {
        self.owner = owner
        self.parent = parent
        self.specs = specs
        self.switches = switches
        stated.reserveCapacity(specs.count)
        specs.forEachRegion { region in
            stated[region.name] = region.isEnabled
            if region.scrolls { scrolls[region.name] = earlier?.scrolls[region.name] ?? ScrollPosition() }
            guard let control = region.control else { return }
            controls[region.name] = control
            values[region.name] = earlier?.values[region.name] ?? ControlValue(control)
        }
    }

    package var count: Int { stated.count }

    /// The first names, parents before their children, for a message that offers the nearest.
    package func names(upTo limit: Int) -> [String] {
        var names: [String] = []
        specs.addNames(to: &names, upTo: limit)
        return names
    }

    /// Regions as they would lie under one of this list's, inside copies of that and its ancestors.
    func wrapping(_ regions: [RegionSpec], in parent: String) -> [RegionSpec]? {
        func wrap(among specs: [RegionSpec]) -> [RegionSpec]? {
            for var spec in specs {
                guard let inner = spec.name == parent ? regions : wrap(among: spec.children) else { continue }
                spec.children = inner
                return [spec]
            }
            return nil
        }
        return wrap(among: specs)
    }

    package func isSwitchedOn(_ region: RegionSpec) -> Bool { switches[region.name] ?? region.isEnabled }
}

extension [RegionSpec] {
    fileprivate func addNames(to names: inout [String], upTo limit: Int) {
        for spec in self {
            guard names.count < limit else { return }
            names.append(spec.name)
            spec.children.addNames(to: &names, upTo: limit)
        }
    }
}
