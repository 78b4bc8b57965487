import TouchProtocol

/// A region's frame, as `frame` was given it. A side that is nil takes all that there is.
struct Placement {
    var x = 0.length
    var y = 0.length
    var width: Length?
    var height: Length?
    var alignment = Alignment.topLeading

    subscript(axis: Axis) -> Length? {
        get { axis == .horizontal ? width : height }
        set { if axis == .horizontal { width = newValue } else { height = newValue } }
    }

    var isOffset: Bool { x.amount != 0 || y.amount != 0 }
    var fillsParent: Bool { width == nil && height == nil && !isOffset }

    /// Why no region can lie there.
    var problem: String? {
        for (name, length) in [("x", x), ("y", y)] where !length.amount.isFinite {
            return "its frame's \(name) is \(length.amount)"
        }
        for case (let name, let side?) in [("width", width), ("height", height)] where !(side.amount >= 0) {
            return "its frame's \(name) is \(side.amount)"
        }
        return nil
    }

    var settings: JSON {
        guard !fillsParent else { return [:] }
        let frame: JSON = [JSON(distance: x), JSON(distance: y), JSON(side: width), JSON(side: height)]
        return ["frame": frame, "anchor": JSON(alignment.rawValue)]
    }
}

/// How a stack or a grid places its children, in terms of the daemon's `grid`.
@MainActor
struct Arrangement {
    /// Nil for a grid.
    var axis: Axis?
    var alignment = Alignment.center
    var spacing: Length?
    var columns = 1
    var rowHeight: Length?

    func grid(for children: [Region]) -> JSON {
        let gap: JSON = ["gap": JSON(distance: spacing)]
        guard let axis else { return gap + ["columns": JSON(columns), "row_height": JSON(distance: rowHeight)] }
        let sizes = children.map { $0.size(along: axis).map(JSON.init(side:)) ?? "auto" }
        return gap + [axis == .horizontal ? "widths" : "heights": .array(sizes)]
    }

    /// Where a child lies in its cell, which already has the child's size along a stack.
    func placement(inCell child: Region) -> Placement {
        var placement = child.placement
        if let axis { placement[axis] = nil }
        if !placement.isOffset && placement.alignment == .topLeading { placement.alignment = alignment }
        return placement
    }

    /// The room that the children take, if all of them say, and in one unit.
    func size(of children: [Region], along direction: Axis) -> Length? {
        guard let axis else {
            guard direction == .vertical, let rowHeight, columns > 0, !children.isEmpty else { return nil }
            return total(of: Array(repeating: rowHeight, count: (children.count - 1) / columns + 1))
        }
        let sizes = children.compactMap { $0.size(along: direction) }
        guard sizes.count == children.count, sizes.allSatisfy({ $0.unit == sizes[0].unit }) else { return nil }
        return axis == direction ? total(of: sizes) : sizes.max { $0.amount < $1.amount }.flatMap(\.ifAbsolute)
    }

    private func total(of sizes: [Length]) -> Length? {
        guard let first = sizes.first?.ifAbsolute, spacing?.amount ?? 0 == 0 || spacing?.unit == first.unit else {
            return nil
        }
        let gaps = (spacing?.amount ?? 0) * Double(sizes.count - 1)
        return Length(amount: sizes.reduce(gaps) { $0 + $1.amount }, unit: first.unit)
    }
}

extension Region {
    fileprivate func size(along axis: Axis) -> Length? {
        placement[axis] ?? (scrolls ? nil : arrangement?.size(of: children.filter { !$0.isInFile }, along: axis))
    }
}

extension Length {
    /// Nil for a percentage, which would mean another length in another parent.
    fileprivate var ifAbsolute: Length? { unit == "%" ? nil : self }
}
