import TouchValues

/// All regions of a surface, placed for one device. It is changed in place, one owner's regions at a time.
package final class Layout {
    package let metrics: SurfaceMetrics
    /// The file's first, and then each client's, which lie above it.
    private(set) var layers: [Layer] = []
    let surface: String
    private let device: String

    package init(_ lists: [RegionList], metrics: SurfaceMetrics, surface: String = "", device: String = "") {
        (self.metrics, self.surface, self.device) = (metrics, surface, device)
        for list in lists { replace(list) }
    }

    /// Parents come before children, and later regions lie on top.
    package var regions: [Region] { layers.flatMap(\.regions) }

    package func region(named name: String, of owner: Owner) -> Region? { layer(of: owner)?[name] }

    // MARK: Changes

    package func replace(_ list: RegionList) {
        let layer = layer(of: list.owner) ?? Layer(owner: list.owner)
        if !layers.contains(where: { $0 === layer }) { layers.append(layer) }
        layer.replace(with: list, metrics)
        for region in layer.regions where region.gestures != nil { updateGestures(of: region) }
    }

    package func removeRegions(of owner: Owner) {
        for region in layer(of: owner)?.regions ?? [] { region.remove() }
        layers.removeAll { $0.owner == owner }
    }

    package func setSwitch(ofRegion name: String, of owner: Owner, to isOn: Bool) {
        region(named: name, of: owner)?.isSwitchedOn = isOn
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
        // The region's value is that of its first control. Any other keeps one of its own.
        var shared = region.value
        for gesture in region.gestures ?? [] {
            guard let control = gesture.spec.options.control else { continue }
            gesture.value =
                shared.take() ?? (gesture.value === region.value ? nil : gesture.value) ?? ControlValue(control)
        }
        for gesture in old { gesture.isRemoved = true }
    }

    private func layer(of owner: Owner) -> Layer? { layers.first { $0.owner == owner } }
}
