import TouchValues

/// One owner's regions, placed for one device.
final class Layer {
    let owner: Owner
    /// The regions, by their `index`.
    private(set) var regions: [Region] = []
    private(set) var roots = BoxTree([])
    private(set) var hasSlop = false
    private(set) var hasCritical = false
    private(set) var hasGaps = false
    /// The user of the client that owns it.
    private(set) var user: UInt32?
    private var byName: [String: Region] = [:]

    init(owner: Owner) { self.owner = owner }

    // A region and its gestures refer to each other.
    deinit { for region in regions { region.remove() } }

    subscript(name: String) -> Region? { byName[name] }

    /// Takes up new regions. Those whose names stay keep their identity.
    func replace(with list: RegionList, _ metrics: SurfaceMetrics) {
        var old = byName
        (regions, byName, hasSlop) = ([], Dictionary(minimumCapacity: list.count), false)
        hasCritical = false
        hasGaps = false
        user = list.user
        /// Also returns the right and bottom edge of all that these regions show.
        func add(_ specs: [RegionSpec], under parent: Region?) -> (BoxTree, extent: SurfacePoint) {
            let outer = parent?.homeFrame ?? Rect(size: metrics.size)
            var (boxes, extent): ([(item: Int, box: Rect)], SurfacePoint) = ([], outer.min)
            var inCells: [Region] = []
            specs.place(in: outer, grid: parent?.spec.grid, metrics) { spec, frame in
                let region = old.removeValue(forKey: spec.name) ?? Region(spec, owner: owner)
                region.place(spec, of: list, in: frame, under: parent, at: regions.count, metrics)
                regions.append(region)
                (byName[spec.name], hasSlop) = (region, hasSlop || region.slop > 0)
                hasCritical = hasCritical || spec.isCritical
                if owner != .file && parent?.spec.grid != nil && spec.frame == nil { inCells.append(region) }
                let (children, inner) = add(spec.children, under: region)
                region.children = children
                region.limitScrolling(to: inner, metrics)
                for corner in [frame.max, region.clips ? frame.max : inner] {
                    extent = SurfacePoint(x: max(extent.x, corner.x), y: max(extent.y, corner.y))
                }
                if let reach = region.reach { boxes.append((region.index, reach)) }
            }
            parent?.cells = GridCells(inCells)
            hasGaps = hasGaps || !inCells.isEmpty
            return (BoxTree(boxes), extent)
        }
        roots = add(list.specs, under: nil).0
        for region in old.values { region.remove() }
    }
}
