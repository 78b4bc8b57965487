import TouchValues

/// What regions cost in time and memory. The limits on each part of a file multiply, so these limit the products, such
/// that a frame of 64 contacts takes under 100 ms and all clients' regions take under 200 MB.
package struct RegionCost: Sendable {
    /// The gestures of a region and its ancestors.
    private struct Lineage {
        private var taps = 0
        private var others = 0
        private var longestSeries = 1

        /// How many runs one finger can have. Each press arms every tap, and all wait for the longest series.
        var runs: Int { others + taps * longestSeries }

        mutating func add(_ traits: Traits) {
            guard let presses = traits.pressCount else { return others += 1 }
            taps += 1
            longestSeries = max(longestSeries, presses)
        }
    }

    private static var gestureLimit: Int { 256 }
    private static var overlapLimit: Int { 2000 }
    private static var memoryLimit: Int { 128 << 20 }

    /// The most gestures that one contact can arm, and the region where it does.
    private var gestures = (count: 0, region: "")
    /// The most shapes that a hit test has to measure at one point, in units of a circle.
    private var overlap = 0
    /// An estimate that errs on the high side.
    private var bytes = 0
    /// Where the region with the most gestures is written.
    package private(set) var mark = Mark.start

    init() {}

    package init(_ regions: [RegionSpec], _ metrics: SurfaceMetrics) {
        add(regions, under: Lineage())
        // Most regions are far under the limit even if all of them overlap.
        if overlap > Self.overlapLimit {
            overlap = Self.overlap(of: Self.shapes(of: regions, in: Rect(size: metrics.size), grid: nil, metrics))
        }
    }

    /// Names the limit on time that these regions break, if they break one.
    package var excess: String? {
        if gestures.count > Self.gestureLimit {
            return "region \(gestures.region.quoted) and its ancestors have more than the limit of 256 gestures, "
                + "where each tap counts as often as the highest 'count' among them; use fewer"
        }
        guard overlap > Self.overlapLimit else { return nil }
        return "more than the limit of 2,000 shapes overlap at one point; spread them out, or use plain rectangles"
    }

    /// Names the limit that one client's regions break beside other clients', on the same surface and on the others.
    func excess(beside neighbours: [RegionCost], elsewhere: [RegionCost]) -> String? {
        var all = self
        all.overlap = neighbours.reduce(overlap) { $0 + $1.overlap }
        guard (neighbours + elsewhere).reduce(bytes, { $0 + $1.bytes }) > Self.memoryLimit else { return all.excess }
        return "all clients' regions would take more than the limit of 128 MiB; use fewer regions and gestures"
    }

    private mutating func add(_ regions: [RegionSpec], under outer: Lineage) {
        for region in regions {
            var lineage = outer
            let name = region.name.utf8.count
            for gesture in region.gestures {
                lineage.add(gesture.options.traits)
                // Once it has been touched, it keeps its own name and its region's as JSON.
                bytes += 1000 + 4 * (name + gesture.name.utf8.count)
                bytes += gesture.companions.reduce(0) { $0 + 300 + $1.utf8.count }
            }
            let sizes = region.grid.map { $0.widths.count + $0.heights.count } ?? 0
            bytes += 1500 + 2 * name + 32 * sizes + 100 * region.shape.pointCount + (region.data?.utf8.count ?? 0)
            overlap += region.shapeWeight
            if lineage.runs > gestures.count {
                gestures = (lineage.runs, region.name)
                mark = region.mark
            }
            add(region.children, under: lineage)
        }
    }

    private typealias WeightedBox = (box: Rect, weight: Int)

    private static func shapes(of regions: [RegionSpec], in parent: Rect, grid: GridSpec?, _ metrics: SurfaceMetrics)
        -> [WeightedBox]
    {
        var found: [WeightedBox] = []
        regions.place(in: parent, grid: grid, metrics) { region, frame in
            let inner = shapes(of: region.children, in: frame, grid: region.grid, metrics)
            guard region.shapeWeight > 0 || region.scrolls else { return found += inner }
            let box = region.shape.shape(in: frame, metrics).bounds
            found.append((box.grown(by: metrics.points(region.hitSlop)), region.shapeWeight))
            // Any part of a list's content can come to lie anywhere in its shape.
            found += region.scrolls ? [(box, overlap(of: inner))] : inner
        }
        return found
    }

    /// No point has more boxes over it than the fullest column has, nor than the fullest row.
    private static func overlap(of boxes: [WeightedBox]) -> Int {
        func fullest(_ coordinate: (SurfacePoint) -> Double) -> Int {
            let edges = boxes.flatMap { [(coordinate($0.box.min), $0.weight), (coordinate($0.box.max), -$0.weight)] }
            var (sum, most) = (0, 0)
            for (_, change) in edges.sorted(by: <) {
                sum += change
                most = max(most, sum)
            }
            return most
        }
        let down = fullest(\.y)
        return down < overlapLimit / 4 ? down : min(down, fullest(\.x))
    }
}

extension RegionSpec {
    /// What it costs to miss its shape, in units of a circle. A plain rectangle is hit whenever its box is.
    fileprivate var shapeWeight: Int {
        guard takesContacts || isClipping else { return 0 }
        let hasSlop = hitSlop.amount > 0
        switch shape.outline {
        case .rect: return hasSlop ? 1 : 0
        case .polygon(let points): return 1 + points.count / 8
        // The distance from an ellipse takes a search.
        case .ellipse: return hasSlop ? 20 : 1
        case .circle, .capsule, .roundedRect: return hasSlop && shape.scale.x != shape.scale.y ? 20 : 1
        }
    }
}

extension ShapeSpec {
    fileprivate var pointCount: Int { if case .polygon(let points) = outline { points.count } else { 0 } }
}
