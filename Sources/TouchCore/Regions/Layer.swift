import TouchValues

/// One owner's regions, placed for one device.
final class Layer {
    let owner: Owner
    /// By their `index`.
    @exclusivity(unchecked) private(set) var regions: [Region] = []
    @exclusivity(unchecked) private(set) var roots = BoxTree([])
    @exclusivity(unchecked) private(set) var hasSlop = false
    private var byName: [String: Region] = [:]

    init(owner: Owner) { self.owner = owner }

    // A region and its gestures refer to each other.
    deinit { for region in regions { region.remove() } }

    subscript(name: String) -> Region? { byName[name] }

    /// Takes up new regions. Those whose names stay keep their identity.
    func replace(with list: RegionList, _ metrics: SurfaceMetrics) {
        var old = byName
        (regions, byName, hasSlop) = ([], Dictionary(minimumCapacity: list.count), false)
        func add(_ specs: [RegionSpec], under parent: Region?) -> BoxTree {
            var boxes: [(item: Int, box: Rect)] = []
            for spec in specs {
                let region = old.removeValue(forKey: spec.name) ?? Region(spec, owner: owner)
                region.place(spec, in: parent, at: regions.count, metrics)
                region.isSwitchedOn = list.isSwitchedOn(spec)
                regions.append(region)
                (byName[spec.name], hasSlop) = (region, hasSlop || region.slop > 0)
                region.children = add(spec.children, under: region)
                if let reach = region.reach { boxes.append((region.index, reach)) }
            }
            return BoxTree(boxes)
        }
        roots = add(list.specs, under: nil)
        for region in old.values { region.remove() }
    }

    /// Moves a region's children together. Only the boxes around the region and its ancestors change.
    func moveChildren(of region: Region, to offset: Vector) {
        region.contentOffset = offset
        for moved in region.lineage {
            guard let reach = moved.reach else { return }
            if let parent = moved.parent {
                parent.children.grow(moved.index, to: reach)
            } else {
                roots.grow(moved.index, to: reach)
            }
        }
    }
}
