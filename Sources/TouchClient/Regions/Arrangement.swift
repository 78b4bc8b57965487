import TouchProtocol

/// A region's frame, as `frame` was given it. A side that is nil takes all that there is.
struct Placement {
    var x = 0.length
    var y = 0.length
    var width: Length?
    var height: Length?
    /// Where it sits in its parent, or nil to leave that to the parent.
    var alignment: Alignment?

    subscript(axis: Axis) -> Length? {
        get { axis == .horizontal ? width : height }
        set { if axis == .horizontal { width = newValue } else { height = newValue } }
    }

    var isPositioned: Bool { x.amount != 0 || y.amount != 0 || alignment != nil }
    var fillsParent: Bool { width == nil && height == nil && x.amount == 0 && y.amount == 0 }

    /// Why no region can lie there.
    var problem: String? {
        for (name, length) in [("x", x), ("y", y)] where !(abs(length.amount) <= 1e6) {
            return "its frame's \(name) is \(length.amount)"
        }
        for case (let name, let side?) in [("width", width), ("height", height)] where !(0...1e6).contains(side.amount)
        {
            return "its frame's \(name) is \(side.amount)"
        }
        return nil
    }

    /// Takes its parent's alignment, unless it has its own. `x` and `y` then still move it right and down.
    mutating func inherit(_ parents: Alignment) {
        guard alignment == nil else { return }
        alignment = parents
        if parents.rawValue.hasSuffix("right") { x = x * -1 }
        if parents.rawValue.hasPrefix("bottom") { y = y * -1 }
    }

    func settings(_ density: Density) -> JSON {
        guard !fillsParent else { return [:] }
        let sides = [width, height].map { JSON(side: $0?.inOneUnit(density)) }
        return [
            "frame": .array([JSON(distance: x), JSON(distance: y)] + sides),
            "anchor": JSON((alignment ?? .topLeading).rawValue),
        ]
    }
}

/// What a region means for the size of its parent.
enum LayoutRole {
    case ordinary
    /// It takes no room across its stack.
    case spacer
    /// It fills its parent, and gives that its size. The parent's other children are overlays and backgrounds.
    case base
}

/// How a region places its children, in terms of the daemon's `grid` and anchors.
enum Arrangement {
    case stack(Axis, Alignment, spacing: Length?)
    case grid(columns: Int, spacing: Length?, rowHeight: Length?)
    /// The children lie on top of each other. If it `hugs`, it is as large as they are wherever it is. With no alignment
    /// they place themselves.
    case layers(Alignment?, hugs: Bool = false)
    case padding(EdgeInsets, hugs: Bool)

    var hugs: Bool {
        switch self {
        case .layers(_, let hugs), .padding(_, let hugs): hugs
        case .stack, .grid: false
        }
    }

    /// Whether each child gets a cell of a grid.
    var hasCells: Bool { if case .layers = self { false } else { true } }

    /// Why no children can be placed so.
    var problem: String? {
        func check(_ name: String, _ length: Length?, from least: Double) -> String? {
            length.flatMap { (least...1e6).contains($0.amount) ? nil : "its \(name) is \($0.amount)" }
        }
        return switch self {
        case .stack(_, _, let spacing): check("spacing", spacing, from: 0)
        case .grid(let columns, let spacing, let height):
            check("number of columns", columns.length, from: 1) ?? check("spacing", spacing, from: 0)
                ?? check("row height", height, from: 1e-5)
        case .padding(let insets, _): insets.sides.lazy.compactMap { check("padding", $0, from: -1e6) }.first
        case .layers: nil
        }
    }
}

/// Works out the sizes that regions ask for, and where that puts them.
@MainActor
struct Sizer {
    /// Points to the millimetre, for adding lengths in both units.
    let density: Density

    /// A region's `grid`, if it needs one.
    func grid(of region: Region) -> JSON? {
        switch region.arrangement {
        case .stack(let axis, _, let spacing):
            let sizes = region.ownChildren.map { size(of: $0, along: axis, isUnbounded: region.scrolling != nil) }
            let list = JSON.array(sizes.map { $0.map { JSON(side: $0.inOneUnit(density)) } ?? "auto" })
            return ["gap": JSON(distance: spacing), axis == .horizontal ? "widths" : "heights": list]
        case .grid(let columns, let spacing, let rowHeight):
            return ["gap": JSON(distance: spacing), "columns": JSON(columns), "row_height": JSON(distance: rowHeight)]
        case .padding(let insets, _): return ["padding": .array(insets.sides.map { JSON(distance: $0) })]
        case .layers, nil: return nil
        }
    }

    /// Where a region lies in its parent, or in its cell if the parent has cells.
    func placement(of region: Region, in arrangement: Arrangement?) -> Placement {
        var placement = region.placement
        let isLayered = if case .layers(.some, _) = arrangement { region.role != .base } else { false }
        for axis in [Axis.horizontal, .vertical] where isLayered || region.arrangement?.hugs == true {
            placement[axis] = size(of: region, along: axis, isUnbounded: false)
        }
        switch arrangement {
        case .stack(let axis, let alignment, _):
            placement[axis] = nil
            placement.inherit(alignment)
        case .layers(let alignment?, _): placement.inherit(alignment)
        case .grid, .padding: placement.inherit(.center)
        case .layers(nil, _), nil: break
        }
        return placement
    }

    /// The room that a region takes, or nil if it takes what there is. Along a list, there is only what its children need.
    private func size(of region: Region, along direction: Axis, isUnbounded: Bool) -> Length? {
        if let side = region.placement[direction] { return side }
        guard region.scrolling == nil, let arrangement = region.arrangement else { return nil }
        func sizes(of children: [Region]) -> [Length]? {
            let sizes = children.compactMap { size(of: $0, along: direction, isUnbounded: isUnbounded) }
            let isKnown =
                !sizes.isEmpty && (isUnbounded || sizes.count == children.count) && !sizes.contains(where: \.isPercent)
            return isKnown ? sizes : nil
        }
        func largest(of children: [Region]) -> Length? {
            sizes(of: children)?.max { $0.points(density) < $1.points(density) }
        }
        func total(of sizes: [Length]?, _ spacing: Length?, count: Int) -> Length? {
            sizes?.reduce((spacing ?? 0.length) * Double(count - 1)) { $0?.adding($1) }.flatMap {
                $0.isPercent ? nil : $0
            }
        }
        let children = region.ownChildren
        switch arrangement {
        case .stack(direction, _, let spacing): return total(of: sizes(of: children), spacing, count: children.count)
        case .stack: return largest(of: children.filter { $0.role != .spacer })
        case .grid(let columns, let spacing, let rowHeight):
            guard direction == .vertical, let rowHeight, !children.isEmpty else { return nil }
            let rows = (children.count - 1) / columns + 1
            return total(of: [rowHeight * Double(rows)], spacing, count: rows)
        case .layers(nil, _) where children.contains(where: \.placement.isPositioned): return nil
        case .layers: return largest(of: children.first { $0.role == .base }.map { [$0] } ?? children)
        case .padding(let insets, _): return largest(of: children).map { insets.added(to: $0, along: direction) }
        }
    }
}

extension Region {
    fileprivate var ownChildren: [Region] { children.filter { !$0.isInFile } }
}
