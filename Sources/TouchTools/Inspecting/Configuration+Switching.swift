import TouchCore
import TouchValues

extension Configuration {
    /// A copy in which these regions are enabled and disabled.
    package func switching(on enable: Set<String>, off disable: Set<String>) throws(CommandError) -> Configuration {
        var names: [String] = []
        func switched(_ regions: [RegionSpec]) -> [RegionSpec] {
            regions.map { region in
                var region = region
                names.append(region.name)
                region.isEnabled = enable.contains(region.name) || (region.isEnabled && !disable.contains(region.name))
                region.children = switched(region.children)
                return region
            }
        }
        var result = self
        for index in result.surfaces.indices {
            result.surfaces[index].regions = switched(result.surfaces[index].regions)
        }
        if let unknown = enable.union(disable).subtracting(names).min() {
            throw .failure(Spelling.unknown("region", unknown, among: Array(names.prefix(500))))
        }
        return result
    }
}
