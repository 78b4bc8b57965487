import TouchValues

/// A region, placed on one device's surface.
///
/// It stays the same object for as long as its owner has a region of its name, so a gesture or a contact that refers
/// to it is not disturbed by other changes.
package final class Region {
    package let owner: Owner
    package private(set) var spec: RegionSpec
    package private(set) var parent: Region?
    /// Its place among its owner's regions. Parents come before children, and later regions lie on top.
    package private(set) var index = 0
    private(set) var depth = 0
    package private(set) var slop = 0.0
    /// How far its children have been moved, if it scrolls.
    package private(set) var scroll: ScrollPosition?
    /// The value of its first slider, or of its first dial with a range.
    package private(set) var value: ControlValue?
    /// Whether its descendants can be hit only within its own shape.
    package private(set) var clips = false

    /// True if it or any ancestor has `critical`.
    package private(set) var isCritical = false

    /// Its own `enabled`, whatever its ancestors' is.
    var isSwitchedOn = true
    var isRemoved = false
    /// Its frame and shape before any ancestor's `contentOffset`.
    private(set) var homeFrame = Rect(min: .zero, max: .zero)
    private(set) var homeShape = Shape.polygon([])
    /// Finds its children by their `index`.
    var children = BoxTree([])
    /// The cells of its grid, if it is a client's and has one.
    var cells: GridCells?
    /// Its gestures. They are made at its first touch, since a large layout has many regions that are never touched.
    var gestures: [Gesture]?
    /// The contacts that landed on it or on a descendant, and are still down.
    var contacts = ContactSet()

    init(_ spec: RegionSpec, owner: Owner) { (self.spec, self.owner) = (spec, owner) }

    package var frame: Rect { homeFrame.moved(by: shift) }
    package var shape: Shape { homeShape.moved(by: shift) }
    /// False if it or any ancestor is switched off.
    package var isEnabled: Bool { !isRemoved && isSwitchedOn && parent?.isEnabled != false }
    /// True if it or any ancestor has `while_locked` or `critical`.
    var worksWhileLocked: Bool { isCritical || spec.worksWhileLocked || parent?.worksWhileLocked == true }
    /// Whether a contact can land on it.
    package var isCandidate: Bool { isEnabled && spec.takesContacts }
    /// The region and its ancestors, innermost first.
    package var lineage: some Sequence<Region> { sequence(first: self, next: \.parent) }

    /// The next region whose gestures hear its contacts. Nothing around a critical region does.
    package var listeningParent: Region? { isCritical && parent?.isCritical != true ? nil : parent }

    /// The part of its shape's bounds that no ancestor clips away, if there is any.
    package var visibleBounds: Rect? {
        lineage.dropFirst().filter(\.clips).reduce(shape.bounds) { $0?.intersection($1.shape.bounds) }
    }

    /// For two regions of one owner. Only a dead zone can cover a critical region.
    package func liesAbove(_ other: Region) -> Bool {
        isCritical == other.isCritical || spec.isDeadZone ? index > other.index : isCritical
    }

    package func isClipped(at point: SurfacePoint) -> Bool {
        lineage.dropFirst().contains { $0.clips && !$0.shape.contains(point) }
    }

    /// Whether it moves with this content.
    func lies(on content: ScrollPosition) -> Bool {
        parent.map { $0.scroll === content || $0.lies(on: content) } ?? false
    }

    var contentOffset: Vector { scroll?.offset ?? .zero }
    /// How far its ancestors have moved it.
    var shift: Vector { parent.map { $0.shift - $0.contentOffset } ?? .zero }

    /// The box in which it or a descendant can be hit, before any ancestor's offset. Nil if none takes contacts.
    var reach: Rect? {
        let own = spec.takesContacts ? homeShape.bounds.grown(by: slop + 0.001) : nil
        // A region that scrolls also clips, so no box changes when its children move.
        guard var inner = children.bounds else { return own }
        if let cells { inner = inner.union(cells.bounds) }
        if clips { inner = homeShape.bounds.grown(by: 0.001) }
        return own?.union(inner) ?? inner
    }

    func place(
        _ spec: RegionSpec, of list: RegionList, in frame: Rect, under parent: Region?, at index: Int,
        _ metrics: SurfaceMetrics
    ) {
        self.spec = spec
        self.parent = parent
        self.index = index
        depth = (parent?.depth ?? 0) + 1
        isSwitchedOn = list.isSwitchedOn(spec)
        isCritical = spec.isCritical || parent?.isCritical == true
        scroll = list.scrolls[spec.name]
        value = list.values[spec.name]
        clips = spec.isClipping || scroll != nil
        homeFrame = frame
        homeShape = spec.shape.shape(in: frame, metrics)
        slop = metrics.points(spec.hitSlop)
    }

    /// Gives its content its limit, its axis and its snap points. `extent` is the right and bottom edge of its children.
    func limitScrolling(to extent: SurfacePoint, _ metrics: SurfaceMetrics) {
        guard let scroll else { return }
        let size = homeFrame.size
        let stated = spec.content.map { Rect(origin: homeFrame.min, size: metrics.points($0, of: size)) }
        let excess = (stated?.max ?? extent) - homeFrame.max
        scroll.limit = Vector(x: max(excess.x.snapped, 0), y: max(excess.y.snapped, 0))
        let all = spec.gestures.compactMap { $0.options as? ScrollOptions }
        scroll.axis = all.map(\.axis).reduce(all.first?.axis ?? .any) { $0 == $1 ? $0 : .any }
        scroll.snap = all.reduce(.zero) { snap, options in
            let own: Vector =
                switch options.snap {
                case .every(let length): options.axis.project(Vector(x: 1, y: 1) * metrics.points(length))
                case .page: options.axis.project(Vector(x: size.width, y: size.height))
                case nil: .zero
                }
            return Vector(x: max(snap.x, own.x), y: max(snap.y, own.y))
        }
    }

    func remove() {
        for gesture in gestures ?? [] { gesture.isRemoved = true }
        (isRemoved, gestures, cells) = (true, nil, nil)
    }
}
