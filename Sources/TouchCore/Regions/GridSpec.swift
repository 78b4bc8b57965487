import TouchValues

/// A length for each side of a rectangle.
package struct Insets: Sendable {
    package var top = Length.points(0), right = Length.points(0), bottom = Length.points(0), left = Length.points(0)

    package init() {}
}

/// Cells for the children that have no frame, row by row. As a struct, it would take a third of every region's memory.
package final class GridSpec: Sendable {
    package let columns: Int
    package let gap: SizeSpec
    /// The height of each row, or nil if the rows share the height.
    package let rowHeight: Length?
    /// The room that is left around the cells.
    package let padding: Insets
    /// The sizes of the first columns and rows. Those that are nil share what is left.
    package let widths: [Length?]
    package let heights: [Length?]

    package init(
        columns: Int, gap: SizeSpec?, rowHeight: Length?, padding: Insets?, widths: [Length?], heights: [Length?]
    ) {
        self.columns = columns
        self.gap = gap ?? SizeSpec(width: .points(0), height: .points(0))
        self.rowHeight = rowHeight
        self.padding = padding ?? Insets()
        self.widths = widths
        self.heights = heights
    }

    /// What `padding` leaves at the top left and the bottom right of a frame of this size.
    func margins(in size: Size, _ metrics: SurfaceMetrics) -> (start: Vector, end: Vector) {
        func vector(_ x: Length, _ y: Length) -> Vector {
            Vector(x: metrics.points(x, of: size.width), y: metrics.points(y, of: size.height))
        }
        return (vector(padding.left, padding.top), vector(padding.right, padding.bottom))
    }

    func cells(_ count: Int, in outer: Rect, _ metrics: SurfaceMetrics) -> [Rect] {
        /// Where each column or row starts, and its size.
        func divide(_ room: Double, into parts: Int, _ lengths: [Length?], gap: Double)
            -> [(start: Double, size: Double)]
        {
            let sizes = lengths.prefix(parts).map { $0.map { metrics.points($0, of: room) } }
            let stated = sizes.compactMap { $0 }
            let share = stated.reduce(room - gap * Double(parts - 1), -) / Double(max(parts - stated.count, 1))
            var next = 0.0
            return (0..<min(parts, count)).map { index in
                let size = max((index < sizes.count ? sizes[index] : nil) ?? share, 1e-5)
                defer { next += size + gap }
                return (next, size)
            }
        }
        guard count > 0 else { return [] }
        let margins = margins(in: outer.size, metrics)
        let frame = Rect(min: outer.min + margins.start, max: outer.max + margins.end * -1)
        let (room, rows) = (frame.size, (count + columns - 1) / columns)
        let gap = metrics.points(gap, of: room)
        let across = divide(room.width, into: columns, widths, gap: gap.width)
        let down = divide(room.height, into: rows, heights + repeatElement(rowHeight, count: rows), gap: gap.height)
        return (0..<count).map { index in
            let (x, y) = (across[index % columns], down[index / columns])
            return Rect(origin: frame.min + Vector(x: x.start, y: y.start), size: Size(width: x.size, height: y.size))
        }
    }
}
