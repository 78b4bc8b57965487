import TouchValues

/// Regions, and what they say by name. It needs nothing of the engine, so a long list can be indexed on another thread.
package final class RegionIndex: Sendable {
    package let specs: [RegionSpec]
    /// What each region's own `enabled` says, by its name.
    package let stated: [String: Bool]
    /// The names of the regions that scroll.
    let scrolling: [String]
    /// The first slider or ranged dial of each region that has one, by the region's name.
    let controls: [String: ControlSpec]

    package init(_ specs: [RegionSpec]) {
        var stated = [String: Bool](minimumCapacity: specs.count)
        var scrolling: [String] = []
        var controls: [String: ControlSpec] = [:]
        specs.forEachRegion { region in
            stated[region.name] = region.isEnabled
            if region.scrolls { scrolling.append(region.name) }
            if let control = region.control { controls[region.name] = control }
        }
        self.specs = specs
        self.stated = stated
        self.scrolling = scrolling
        self.controls = controls
    }

    /// The first names, parents before their children, for a message that offers the nearest.
    package func names(upTo limit: Int) -> [String] {
        var names: [String] = []
        specs.addNames(to: &names, upTo: limit)
        return names
    }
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
