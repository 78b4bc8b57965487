import TouchValues

/// All regions of a surface, placed for one device. It is changed in place, one list of regions at a time.
package final class Layout {
    package let metrics: SurfaceMetrics
    let surface: String
    /// The file's layer, and then each client's that has no `parent`, which lie above it.
    private(set) var layers: [Layer] = []
    /// The topmost modal region that is enabled.
    package var modal: Region? { modalAlone.regions.first }
    /// That region by itself, to search in.
    private(set) var modalAlone = Siblings()

    /// What the last change of regions has left unused.
    var discarded = Discarded()

    private let device: String
    /// The clients' layers that have a `parent`, by its name.
    private var attached: [String: [Layer]] = [:]
    private var enabledModals: [Region] = []

    package init(_ lists: [RegionList], metrics: SurfaceMetrics, surface: String = "", device: String = "") {
        self.metrics = metrics
        self.surface = surface
        self.device = device
        for list in lists { replace(list) }
        updateModal()
    }

    /// All regions. Parents come before children, and later regions lie on top.
    package var regions: [Region] {
        var regions: [Region] = []
        for layer in layers {
            layer.roots.walk { region in
                regions.append(region)
                return true
            }
        }
        return regions
    }

    package func region(named name: String, of owner: Owner) -> Region? {
        if let region = layers.first(where: { $0.owner == owner })?[name] { return region }
        for layer in attached.values.joined() where layer.owner == owner {
            if let region = layer[name] { return region }
        }
        return nil
    }

    // MARK: Changes

    package func replace(_ list: RegionList) {
        discarded = Discarded()
        put(list)
    }

    package func removeRegions(of owner: Owner) {
        discarded = Discarded()
        for layer in layers(of: owner) { put(RegionList([], owner: owner, parent: layer.list.parent)) }
        layers.removeAll { $0.owner == owner }
    }

    private func put(_ list: RegionList) {
        let peers = list.parent.map { attached[$0] ?? [] } ?? layers
        let existing = peers.first { $0.owner == list.owner }
        if let existing {
            discarded.indexes.append(existing.list.index)
            discarded.regions += existing.replace(with: list)
        }
        let layer = existing ?? Layer(list)
        if let parent = list.parent {
            attached[parent] = (peers + (existing == nil ? [layer] : [])).filter { $0.list.count > 0 }
            return refill(parent)
        }
        if existing == nil { layers.append(layer) }
        layer.roots = place(list.specs, of: layer, under: nil)
        for (parent, orphans) in attached where list.owner == .file && layer[parent] == nil {
            for orphan in orphans { discarded.regions += orphan.removeRegions() }
        }
    }

    package func setSwitch(ofRegion name: String, of owner: Owner, to isOn: Bool) {
        for layer in layers(of: owner) { layer.setSwitch(ofRegion: name, to: isOn) }
    }

    /// Finds the modal region after a change. Returns whether it is one that has just appeared.
    @discardableResult func updateModal() -> Bool {
        let earlier = Set(enabledModals)
        enabledModals = []
        for layer in layers where layer.roots.features.contains(.modal) {
            layer.roots.walk { region in
                if region.isSwitchedOn && region.spec.isModal { enabledModals.append(region) }
                return region.isSwitchedOn && region.children.features.contains(.modal)
            }
        }
        modalAlone = Siblings(enabledModals.suffix(1))
        return modal.map { !earlier.contains($0) } ?? false
    }

    /// Whether a modal region keeps contacts from this one.
    func isBlocked(_ region: Region) -> Bool {
        modal.map { !region.isCritical && !region.lineage.contains($0) } ?? false
    }

    /// Places a parent's own children, and after them those that clients have attached to it.
    private func place(_ specs: [RegionSpec], of layer: Layer, under parent: Region?) -> Siblings {
        let guests = parent.flatMap { layer.owner == .file ? attached[$0.spec.name] : nil } ?? []
        parent?.cells = nil
        guard !specs.isEmpty || !guests.isEmpty else { return Siblings() }
        let groups = [specs] + guests.map(\.list.specs)
        let outer = parent?.homeFrame ?? Rect(size: metrics.size)
        var frames = SiblingFrames(for: groups, in: outer, grid: parent?.spec.grid, metrics)
        var regions: [Region] = []
        for (layer, specs) in zip([layer] + guests, groups) {
            for index in specs.indices {
                let reference = SpecReference(siblings: specs, place: index)
                let region = layer.region(for: reference)
                let frame = frames.next(specs[index].frame, anchor: specs[index].anchor)
                region.place(reference, of: layer, in: frame, under: parent, at: regions.count, metrics)
                region.adopt(place(specs[index].children, of: layer, under: region), metrics)
                if region.gestures != nil { updateGestures(of: region) }
                regions.append(region)
            }
        }
        if parent?.spec.grid != nil && layer.owner != .file && layer.list.parent == nil {
            parent?.cells = GridCells(regions.filter { $0.spec.frame == nil })
        }
        return Siblings(regions)
    }

    /// Places the children of one of the file's regions again, and brings its ancestors up to date.
    private func refill(_ name: String) {
        if attached[name]?.isEmpty == true { attached[name] = nil }
        guard let file = layers.first, let host = file[name] else { return }
        host.adopt(place(host.spec.children, of: file, under: host), metrics)
        for ancestor in host.lineage.dropFirst() { ancestor.adopt(Siblings(ancestor.children.regions), metrics) }
        file.roots = Siblings(file.roots.regions)
    }

    private func layers(of owner: Owner) -> [Layer] {
        layers.filter { $0.owner == owner }
            + (owner == .file ? [] : attached.values.joined().filter { $0.owner == owner })
    }

    // MARK: Gestures

    package func gestures(of region: Region) -> [Gesture] {
        if region.gestures == nil { updateGestures(of: region) }
        return region.gestures ?? []
    }

    /// The top left corner of the space in which a gesture of `region` reports.
    func origin(of space: GestureSpec.Space, for region: Region) -> SurfacePoint {
        switch space {
        case .local: region.frame.min
        case .global: .zero
        case .named(let name):
            (self.region(named: name, of: region.owner) ?? self.region(named: name, of: .file))?.frame.min ?? .zero
        }
    }

    /// Makes a region's gestures match its spec. One whose options stay keeps its identity, and so its runs.
    private func updateGestures(of region: Region) {
        var old = region.gestures ?? []
        region.gestures = region.spec.gestures.enumerated().map { position, stated in
            var spec = stated
            // A critical button runs for every contact, and has no rivals to lose one to.
            if region.isCritical && spec.options.traits.isButton {
                spec.priority = .simultaneous
                spec.isMultitouch = true
            }
            let kept = old.firstIndex { $0.spec == spec }.map { old.remove(at: $0) }
            let gesture = kept ?? Gesture(spec, of: region, surface: surface, device: device)
            gesture.rank(at: position)
            return gesture
        }
        region.gestures?.joinCompanions()
        // The region's value is that of its first control. Any other keeps one of its own.
        var shared = region.value
        for gesture in region.gestures ?? [] {
            guard let control = gesture.spec.options.control else { continue }
            gesture.value =
                shared.take() ?? (gesture.value === region.value ? nil : gesture.value) ?? ControlValue(control)
        }
        for gesture in old { gesture.isRemoved = true }
    }
}
