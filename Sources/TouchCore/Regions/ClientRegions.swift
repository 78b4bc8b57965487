/// The regions of one `set_regions`, with all that can be worked out before the engine takes them.
package struct ClientRegions: Sendable {
    package let index: RegionIndex
    /// The region of the file whose children they become, if there is one.
    let parent: String?
    let cost: RegionCost

    package init(_ specs: [RegionSpec], under parent: String?, on surface: SurfaceSpec) {
        index = RegionIndex(specs)
        self.parent = parent
        cost = RegionCost(parent.flatMap { surface.regions.wrapping(specs, in: $0) } ?? specs, surface.assumedMetrics)
    }
}

extension [RegionSpec] {
    /// Regions as they would lie under one of these, inside copies of that and its ancestors.
    fileprivate func wrapping(_ regions: [RegionSpec], in parent: String) -> [RegionSpec]? {
        for var spec in self {
            guard let inner = spec.name == parent ? regions : spec.children.wrapping(regions, in: parent) else {
                continue
            }
            spec.children = inner
            return [spec]
        }
        return nil
    }
}
