import TouchGeometry

/// Finds the boxes that hold a point without looking at the others: a bounding volume hierarchy.
struct BoxTree {
    private struct Node {
        var box: Rect
        /// The highest item at or under this node, which for a leaf is its own.
        var top: Int
        /// Nodes lie in depth-first order, so this is where to go on if nothing under this one can match.
        var end: Int
    }

    private var nodes: [Node] = []

    init(_ entries: [(item: Int, box: Rect)]) {
        var entries = entries
        nodes.reserveCapacity(entries.count * 2)
        if !entries.isEmpty { add(&entries, entries.indices) }
    }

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

    private mutating func add(_ entries: inout [(item: Int, box: Rect)], _ range: Range<Int>) {
        let first = entries[range.lowerBound]
        var node = Node(box: first.box, top: first.item, end: 0)
        var centers = Rect(min: first.box.center, max: first.box.center)
        for entry in entries[range] {
            node.box = node.box.union(entry.box)
            node.top = max(node.top, entry.item)
            centers = centers.union(Rect(min: entry.box.center, max: entry.box.center))
        }
        let position = nodes.count
        nodes.append(node)
        if range.count > 1 {
            let isWide = centers.size.width > centers.size.height
            func key(_ box: Rect) -> Double { isWide ? box.center.x : box.center.y }
            // Of boxes in one place the higher comes first, so that a search can skip those under it.
            entries[range].sort { (key($0.box), $1.item) < (key($1.box), $0.item) }
            let middle = range.lowerBound + range.count / 2
            add(&entries, range.lowerBound..<middle)
            add(&entries, middle..<range.upperBound)
        }
        nodes[position].end = nodes.count
    }
}
