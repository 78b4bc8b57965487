import TouchValues

/// Cells for the children that have no frame, row by row.
package struct GridSpec: Sendable {
    package var columns = 1
    package var gap = SizeSpec(width: .points(0), height: .points(0))
    /// Nil if the rows share the height.
    package var rowHeight: Length?

    package init() {}

    func cell(_ index: Int, of count: Int, in frame: Rect, _ metrics: SurfaceMetrics) -> Rect {
        func share(of room: Double, among parts: Int, gap: Double) -> Double {
            (room - gap * Double(parts - 1)) / Double(parts)
        }
        let (room, rows) = (frame.size, (count + columns - 1) / columns)
        let gap = metrics.points(gap, of: room)
        let width = max(share(of: room.width, among: columns, gap: gap.width), 1e-5)
        let stated = rowHeight.map { metrics.points($0, of: room.height) }
        let height = max(stated ?? share(of: room.height, among: rows, gap: gap.height), 1e-5)
        let corner = Vector(
            x: Double(index % columns) * (width + gap.width), y: Double(index / columns) * (height + gap.height))
        return Rect(origin: frame.min + corner, size: Size(width: width, height: height))
    }
}
