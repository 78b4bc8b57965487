import TouchProtocol
import TouchValues

/// The daemon's last `layout`, with what events have said since. Finding what is in sight does not look at the rest.
@MainActor
struct Picture {
    private struct Node {
        var region: SurfaceLayout.Region
        var key: RegionKey
        /// The box around its shape, and that around all that it shows.
        var bounds: Frame
        var reach: Frame
        var children = Siblings()
    }

    /// Enabled regions with one parent, sorted along the axis on which they spread more.
    private struct Siblings {
        var isVertical = true
        /// Each region's place among the nodes, where it starts, and the farthest that it or an earlier one ends.
        var sorted: [(node: Int, start: Double, farthest: Double)] = []
    }

    private var nodes: [Node] = []
    private var places: [RegionKey: Int] = [:]
    private var roots = Siblings()
    private var size: TouchValues.Size?
    /// The region of each gesture that is pressing one, by the gesture's id.
    private var pressing: [Int64: RegionKey] = [:]

    func frame(of key: RegionKey) -> Frame? { places[key].flatMap { nodes[$0].region.common.frame }.map(Frame.init) }

    /// The file's regions that scroll or have a value.
    var filePositions: [(key: RegionKey, offset: Point?, value: Double?)] {
        nodes.filter { $0.key.isInFile && ($0.region.common.offset != nil || $0.region.common.value != nil) }
            .map { ($0.key, $0.region.common.offset.map(Point.init), $0.region.common.value) }
    }

    mutating func replace(with layout: SurfaceLayout) {
        size = layout.size
        nodes = layout.regions.map { region in
            let frame = Frame(region.common.frame ?? Status.Frame())
            let corners = region.shape.outline?.map { Frame(x: $0.x, y: $0.y, width: 0, height: 0) }
            let bounds = corners?.reduce(corners?.first) { $0?.union($1) } ?? frame
            return Node(
                region: region, key: RegionKey(name: region.common.name, isInFile: region.isOwn != true),
                bounds: bounds, reach: bounds)
        }
        places = Dictionary(zip(nodes.map(\.key), nodes.indices)) { $1 }
        var enabled: [Int?: [Int]] = [:]
        for index in nodes.indices.reversed() {
            let (region, children) = (nodes[index].region, enabled[index] ?? [])
            nodes[index].children = sorted(children)
            if region.clips != true {
                nodes[index].reach = children.reduce(nodes[index].reach) { $0.union(nodes[$1].reach) }
            }
            let parent = region.common.parent.flatMap { name in
                places[RegionKey(name: name, isInFile: region.isOwn != true)]
                    ?? places[RegionKey(name: name, isInFile: true)]
            }
            if region.common.isEnabled { enabled[parent, default: []].append(index) }
        }
        roots = sorted(enabled[nil] ?? [])
    }

    mutating func set(offset: Point? = nil, value: Double? = nil, of key: RegionKey) {
        guard let index = places[key] else { return }
        if let offset { nodes[index].region.common.offset = SurfacePoint(x: offset.x, y: offset.y) }
        if let value { nodes[index].region.common.value = value }
    }

    /// Whether an event's value is its region's, as that of a region's second control is not.
    func isRegionsValue(_ event: GestureEvent, of key: RegionKey) -> Bool {
        places[key].flatMap { nodes[$0].region.common.control } ?? event.gesture == event.gesture
    }

    /// Returns whether the event changes what is drawn.
    mutating func note(_ event: GestureEvent, of key: RegionKey) -> Bool {
        guard [.press, .slider, .dial, .scroll].contains(event.kind) else { return false }
        pressing[event.id] = event.endsRun || event.isInside == false || event.kind == .scroll ? nil : key
        set(offset: event.offset, value: isRegionsValue(event, of: key) ? event.value : nil, of: key)
        return true
    }

    mutating func releaseAll() { pressing = [:] }

    /// The regions that are enabled and in sight, bottom first.
    func visibleRegions(_ declaration: Declaration) -> [VisibleRegion] {
        guard let size else { return [] }
        var found: [(node: Int, region: VisibleRegion)] = []
        /// `view` is what can be seen, as it lies before the siblings have been moved by `shift`.
        func add(_ siblings: Siblings, in view: Frame, shift: Point, isClipped: Bool) {
            let span = siblings.isVertical ? (view.minY, view.maxY) : (view.minX, view.maxX)
            let candidates = siblings.sorted[siblings.sorted.partitionPoint { $0.farthest > span.0 }...].prefix {
                $0.start < span.1
            }
            for index in candidates.map(\.node) where nodes[index].reach.intersection(view) != nil {
                let node = nodes[index]
                let seen = node.bounds.intersection(view)
                // A cell of a stack is no region of the program's.
                if seen != nil && (node.key.isInFile || declaration.entries[node.key.name] != nil) {
                    found.append(
                        (
                            index,
                            describe(node, shift: shift, clip: isClipped ? view.moved(by: shift) : nil, declaration)
                        ))
                }
                guard !node.children.sorted.isEmpty, let inner = node.region.clips == true ? seen : view else {
                    continue
                }
                let offset = Point(node.region.common.offset ?? .zero)
                add(
                    node.children, in: inner.moved(by: offset),
                    shift: Point(x: shift.x - offset.x, y: shift.y - offset.y),
                    isClipped: isClipped || node.region.clips == true)
            }
        }
        add(roots, in: Frame(x: 0, y: 0, width: size.width, height: size.height), shift: .zero, isClipped: false)
        return found.sorted { $0.node < $1.node }.map(\.region)
    }

    private func describe(_ node: Node, shift: Point, clip: Frame?, _ declaration: Declaration) -> VisibleRegion {
        let (region, common) = (node.region, node.region.common)
        let fraction = common.value.flatMap { value in
            common.range.flatMap { $0.count == 2 ? (value - $0[0]) / ($0[1] - $0[0]) : nil }
        }
        let frame = Frame(common.frame ?? Status.Frame()).moved(by: shift)
        var thumb: Frame?
        if let length = region.thumb, let fraction {
            let (x, y) = (
                frame.minX + fraction * (frame.width - length), frame.maxY - length - fraction * (frame.height - length)
            )
            thumb =
                region.axis == "vertical"
                ? Frame(x: frame.minX, y: y, width: frame.width, height: length)
                : Frame(x: x, y: frame.minY, width: length, height: frame.height)
        }
        return VisibleRegion(
            name: common.name, title: node.key.isInFile ? nil : declaration.entries[common.name]?.title,
            data: declaration.data[node.key] ?? region.data.map(RegionData.init) ?? .none,
            frame: frame, clip: clip, shape: region.shape.type,
            cornerRadius: region.shape.radius,
            outline: region.shape.outline?.map { Point(x: $0.x + shift.x, y: $0.y + shift.y) },
            isPressed: pressing.values.contains(node.key), offset: common.offset.map(Point.init), value: common.value,
            fraction: fraction, thumbFrame: thumb,
            angle: region.sweep.flatMap { sweep in fraction.map { .degrees(($0 - 0.5) * sweep) } })
    }

    private func sorted(_ places: [Int]) -> Siblings {
        let boxes = places.map { nodes[$0].reach }
        guard let all = boxes.reduce(boxes.first, { $0?.union($1) }) else { return Siblings() }
        let isVertical =
            boxes.reduce(0) { $0 + $1.height } * all.width <= boxes.reduce(0) { $0 + $1.width } * all.height
        let spans = zip(places, boxes).map {
            (node: $0, start: isVertical ? $1.minY : $1.minX, end: isVertical ? $1.maxY : $1.maxX)
        }
        var farthest = -Double.infinity
        let sorted = spans.sorted { $0.start < $1.start }.map { span in
            farthest = max(farthest, span.end)
            return (span.node, span.start, farthest)
        }
        return Siblings(isVertical: isVertical, sorted: sorted)
    }
}

extension Frame {
    fileprivate func moved(by shift: Point) -> Frame {
        Frame(x: minX + shift.x, y: minY + shift.y, width: width, height: height)
    }

    fileprivate func union(_ other: Frame) -> Frame {
        let (x, y) = (min(minX, other.minX), min(minY, other.minY))
        return Frame(x: x, y: y, width: max(maxX, other.maxX) - x, height: max(maxY, other.maxY) - y)
    }

    /// The area that the two share, or nil if there is none.
    fileprivate func intersection(_ other: Frame) -> Frame? {
        let (x, y) = (max(minX, other.minX), max(minY, other.minY))
        let shared = Frame(x: x, y: y, width: min(maxX, other.maxX) - x, height: min(maxY, other.maxY) - y)
        return shared.width > 1e-6 && shared.height > 1e-6 ? shared : nil
    }
}
