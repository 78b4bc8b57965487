import TouchValues

/// The cells of a client's grid. A landing between them reaches no other owner's region, since the near misses on a
/// PIN pad would give the PIN away.
struct GridCells {
    let bounds: Rect
    private let children: [Region]

    /// Takes the children that fill cells. It is nil if there are none.
    init?(_ children: [Region]) {
        guard let first = children.first else { return nil }
        self.children = children
        bounds = children.reduce(first.homeFrame) { $0.union($1.homeFrame) }
    }

    /// For a point that hits no shape. The corners of a round key are gaps too, but the cell of a spacer is none.
    func hasGap(at point: SurfacePoint) -> Bool {
        bounds.contains(point)
            && !children.contains { $0.homeFrame.contains(point) && !($0.isSwitchedOn && $0.spec.takesContacts) }
    }
}
