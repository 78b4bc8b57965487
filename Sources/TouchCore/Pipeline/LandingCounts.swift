import TouchValues

/// How often each of the file's regions has been landed on. It keeps no positions, and nothing of clients' regions.
package struct LandingCounts: Sendable {
    package struct Count: Sendable {
        package var hits = 0
        /// The landings that only the region's `hit_slop` has caught.
        package var nearMisses = 0
    }

    /// The landings that hit nothing.
    package private(set) var misses = 0
    private var byName: [String: Count] = [:]

    package subscript(name: String) -> Count { byName[name] ?? Count() }

    mutating func count(_ hit: Hit?) {
        guard let hit else { return misses += 1 }
        guard hit.region.owner == .file else { return }
        let name = hit.region.spec.name
        if hit.miss == nil {
            byName[name, default: Count()].hits += 1
        } else {
            byName[name, default: Count()].nearMisses += 1
        }
    }

    /// Forgets the regions that have left the file.
    mutating func keep(onlyOf file: RegionList) { byName = byName.filter { file.stated[$0.key] != nil } }
}
