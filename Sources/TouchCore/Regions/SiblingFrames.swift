import TouchValues

/// Gives siblings their frames, one after another: each its own, or else the next cell of their parent's grid.
struct SiblingFrames {
    private let parent: Rect
    private let metrics: SurfaceMetrics
    private var cells: ArraySlice<Rect>

    /// The siblings come in groups, since clients may add to those of the file.
    init(for groups: [[RegionSpec]], in parent: Rect, grid: GridSpec?, _ metrics: SurfaceMetrics) {
        self.parent = parent
        self.metrics = metrics
        cells = (grid?.cells(groups.joined().count { $0.frame == nil }, in: parent, metrics) ?? [])[...]
    }

    mutating func next(_ frame: FrameSpec?, anchor: Anchor) -> Rect {
        guard let frame else { return cells.popFirst() ?? parent }
        let room = parent.size
        let size = Size(
            width: max(metrics.points(frame.width, of: room.width), 1e-5),
            height: max(metrics.points(frame.height, of: room.height), 1e-5))
        func inset(_ length: Length, share: Double, room: Double, own: Double) -> Double {
            (room - own) * share + metrics.points(length, of: room) * (share == 1 ? -1 : 1)
        }
        let offset = Vector(
            x: inset(frame.x, share: anchor.unit.x, room: room.width, own: size.width),
            y: inset(frame.y, share: anchor.unit.y, room: room.height, own: size.height))
        return Rect(origin: parent.min + offset, size: size)
    }
}

extension [RegionSpec] {
    /// Visits these siblings, each with where it sits, given their parent's frame and grid.
    package func place(in parent: Rect, grid: GridSpec?, _ metrics: SurfaceMetrics, _ visit: (RegionSpec, Rect) -> Void)
    {
        var frames = SiblingFrames(for: [self], in: parent, grid: grid, metrics)
        for region in self { visit(region, frames.next(region.frame, anchor: region.anchor)) }
    }
}
