import TouchValues

/// The children of one region, or the topmost regions of a layer, with what a search needs to know of all under them.
struct Siblings {
    /// What is found among some regions or their descendants, so that a search for it can be skipped.
    struct Features: OptionSet {
        let rawValue: UInt8

        static var slop: Self { Self(rawValue: 1) }
        static var critical: Self { Self(rawValue: 2) }
        static var gaps: Self { Self(rawValue: 4) }
        static var modal: Self { Self(rawValue: 8) }
    }

    /// Later regions lie on top.
    let regions: [Region]
    /// Finds the regions by their places in `regions`.
    let boxes: BoxTree
    private(set) var features: Features = []
    /// The right and bottom edge of all that they show, or nil if there are none.
    private(set) var extent: SurfacePoint?

    init(_ regions: [Region] = []) {
        self.regions = regions
        var reaches: [(item: Int, box: Rect)] = []
        for (place, region) in regions.enumerated() {
            if let reach = region.reach { reaches.append((place, reach)) }
            features.formUnion(region.features)
            extent = region.extent.farthest(from: extent)
        }
        boxes = BoxTree(reaches)
    }

    /// Visits regions, parents before their children. `visit` returns whether to go on to a region's children.
    func walk(_ visit: (Region) -> Bool) {
        for region in regions where visit(region) { region.children.walk(visit) }
    }
}

extension Region {
    fileprivate var features: Siblings.Features {
        var features = children.features
        if slop > 0 { features.insert(.slop) }
        if isCritical { features.insert(.critical) }
        if cells != nil { features.insert(.gaps) }
        if spec.isModal { features.insert(.modal) }
        return features
    }

    fileprivate var extent: SurfacePoint { homeFrame.max.farthest(from: clips ? nil : children.extent) }

    /// The box in which it or a descendant can be hit, before any ancestor's offset. Nil if none takes contacts.
    fileprivate var reach: Rect? {
        let own = spec.takesContacts ? homeShape.bounds.grown(by: slop + 0.001) : nil
        // A region that scrolls also clips, so no box changes when its children move.
        guard var inner = children.boxes.bounds else { return own }
        if let cells { inner = inner.union(cells.bounds) }
        if clips { inner = homeShape.bounds.grown(by: 0.001) }
        return own?.union(inner) ?? inner
    }
}

extension SurfacePoint {
    fileprivate func farthest(from other: SurfacePoint?) -> SurfacePoint {
        SurfacePoint(x: max(x, other?.x ?? x), y: max(y, other?.y ?? y))
    }
}
