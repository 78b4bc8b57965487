import TouchValues

/// Finds the boxes that hold a point without looking at the others: a bounding volume hierarchy.
struct BoxTree {
    private struct Node {
        var box: Rect
        /// The highest item at or under this node, which for a leaf is its own.
        var top: Int
        /// Nodes lie in depth-first order, so this is where to go on if nothing under this one can match.
        var end: Int
    }

    private struct Entry {
        var item: Int
        var box: Rect
        var place: UInt64
    }

    private var nodes: [Node] = []

    init(_ boxes: [(item: Int, box: Rect)]) {
        guard let first = boxes.first?.box.center else { return }
        let area = boxes.reduce(Rect(min: first, max: first)) { $0.union(Rect(min: $1.box.center, max: $1.box.center)) }
        let entries = boxes.map { Entry(item: $0.item, box: $0.box, place: Self.place(of: $0.box.center, in: area)) }
        nodes.reserveCapacity(entries.count * 2)
        // Of boxes in one place the higher comes first, so that a search can skip those under it.
        add(entries.sorted { ($0.place, $1.item) < ($1.place, $0.item) }[...])
    }

    var bounds: Rect? { nodes.first?.box }

    /// Visits the items above `floor` whose box holds `point`. A visit may raise the floor.
    func search(_ point: SurfacePoint, above floor: inout Int, _ visit: (_ item: Int, _ floor: inout Int) -> Void) {
        var position = 0
        while position < nodes.count {
            let node = nodes[position]
            guard node.top > floor && node.box.contains(point) else {
                position = node.end
                continue
            }
            position += 1
            if node.end == position { visit(node.top, &floor) }
        }
    }

    /// Adds the nodes for entries that are sorted by place. They are split where their places first differ.
    private mutating func add(_ entries: ArraySlice<Entry>) {
        guard let first = entries.first, let last = entries.last else { return }
        let position = nodes.count
        nodes.append(Node(box: first.box, top: first.item, end: position + 1))
        guard entries.count > 1 else { return }
        let shared = (first.place ^ last.place).leadingZeroBitCount
        let split = entries.firstIndex { (first.place ^ $0.place).leadingZeroBitCount == shared }
        let middle = first.place == last.place ? entries.startIndex + entries.count / 2 : split ?? entries.endIndex - 1
        add(entries[..<middle])
        let second = nodes.count
        add(entries[middle...])
        let (one, other) = (nodes[position + 1], nodes[second])
        nodes[position] = Node(box: one.box.union(other.box), top: max(one.top, other.top), end: nodes.count)
    }

    /// The bits of a point's x and y within `area`, interleaved, so that points that are near sort together.
    private static func place(of point: SurfacePoint, in area: Rect) -> UInt64 {
        let side = max(area.size.width, area.size.height)
        func spread(_ offset: Double) -> UInt64 {
            var bits = UInt64(clamping: (offset / side * Double(1 << 24 - 1)).whole)
            bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff
            bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff
            bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f
            bits = (bits | bits << 2) & 0x3333_3333_3333_3333
            return (bits | bits << 1) & 0x5555_5555_5555_5555
        }
        return spread(point.x - area.min.x) << 1 | spread(point.y - area.min.y)
    }
}
