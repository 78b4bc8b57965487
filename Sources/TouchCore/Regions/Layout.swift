import TouchValues

/// All regions of a surface, placed for one device. Parents come before children, and later regions lie on top.
package final class Layout {
    /// One owner's regions.
    package struct Layer {
        package var owner: Owner
        package var regions: [RegionSpec]
        /// By name, where it differs from what the region says of itself.
        package var enabled: [String: Bool]

        package init(owner: Owner = .file, regions: [RegionSpec], enabled: [String: Bool] = [:]) {
            self.owner = owner
            self.regions = regions
            self.enabled = enabled
        }
    }

    private struct Name: Hashable {
        let owner: Owner
        let text: String
    }

    package let regions: [Region]
    package let metrics: SurfaceMetrics
    let candidates: BoxTree
    /// The file's regions come first.
    let fileRegionCount: Int
    let hasSlop: Bool
    private let indexes: [Name: Int]
    private let surface: String
    private let device: String
    /// Filled as regions are touched, since a large layout has many that never are.
    @exclusivity(unchecked) private var madeGestures: [[Gesture]?]

    package init(_ layers: [Layer], metrics: SurfaceMetrics, surface: String = "", device: String = "") {
        var regions: [Region] = []
        var indexes: [Name: Int] = [:]
        func add(_ spec: RegionSpec, of layer: Layer, under parent: Int?) {
            let outer = parent.map { regions[$0] }
            let frame = spec.place(in: outer?.frame ?? Rect(size: metrics.size), metrics)
            let index = regions.count
            indexes[Name(owner: layer.owner, text: spec.name)] = index
            regions.append(
                Region(
                    spec: spec, owner: layer.owner, parent: parent, depth: (outer?.depth ?? 0) + 1, frame: frame,
                    shape: spec.shape.shape(in: frame, metrics), slop: metrics.points(spec.hitSlop),
                    isEnabled: (outer?.isEnabled ?? true) && (layer.enabled[spec.name] ?? spec.isEnabled)))
            for child in spec.children { add(child, of: layer, under: index) }
        }
        for layer in layers {
            for spec in layer.regions { add(spec, of: layer, under: nil) }
        }
        self.regions = regions
        self.indexes = indexes
        self.metrics = metrics
        self.surface = surface
        self.device = device
        fileRegionCount = regions.firstIndex { $0.owner != .file } ?? regions.count
        hasSlop = regions.contains { $0.slop > 0 }
        madeGestures = Array(repeating: nil, count: regions.count)
        candidates = BoxTree(
            regions.indices.filter { regions[$0].isCandidate }.map {
                (item: $0, box: regions[$0].shape.bounds.grown(by: regions[$0].slop + 0.001))
            })
    }

    package func index(ofRegion name: String, of owner: Owner) -> Int? { indexes[Name(owner: owner, text: name)] }

    /// The region and its ancestors, innermost first.
    package func lineage(of region: Int) -> some Sequence<Int> {
        sequence(first: region) { self.regions[$0].parent }
    }

    package func gestures(of index: Int) -> [Gesture] {
        if let made = madeGestures[index] { return made }
        let region = regions[index]
        let made = region.spec.gestures.enumerated().map { position, spec in
            Gesture(
                spec, at: position, of: region, index: index, origin: origin(of: spec.space, for: region),
                label: GestureLabel(
                    type: spec.options.type, region: region.spec.name, gesture: spec.name, surface: surface,
                    device: device, owner: region.owner),
                metrics: metrics)
        }
        madeGestures[index] = made
        return made
    }

    private func origin(of space: GestureSpec.Space, for region: Region) -> SurfacePoint {
        switch space {
        case .local: return region.frame.min
        case .global: return .zero
        case .named(let name):
            let named = index(ofRegion: name, of: region.owner) ?? index(ofRegion: name, of: .file)
            return named.map { regions[$0].frame.min } ?? .zero
        }
    }
}
