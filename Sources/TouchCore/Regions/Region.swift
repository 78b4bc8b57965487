import TouchValues

/// A region, placed on one device's surface.
///
/// It stays the same object for as long as its owner has a region of its name, so a gesture or a contact that refers
/// to it is not disturbed by other changes.
package final class Region: Hashable {
    package let owner: Owner
    private(set) var reference: SpecReference
    package private(set) var parent: Region?
    /// Its place among its siblings.
    private var position = 0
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
    package internal(set) var isSwitchedOn = true
    var isRemoved = false
    /// Its frame and shape before any ancestor's `contentOffset`.
    package private(set) var homeFrame = Rect(min: .zero, max: .zero)
    package private(set) var homeShape = Shape.polygon([])
    private(set) var children = Siblings()
    /// The cells of its grid, if it is a client's and has one.
    var cells: GridCells?
    /// Its gestures. They are made at its first touch, since a large layout has many regions that are never touched.
    var gestures: [Gesture]?
    /// The contacts that landed on it or on a descendant, and are still down.
    var contacts = ContactSet()

    init(_ reference: SpecReference, owner: Owner) {
        self.reference = reference
        self.owner = owner
    }

    package static func == (left: Region, right: Region) -> Bool { left === right }
    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

    package var spec: RegionSpec { reference.spec }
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

    /// The next region whose gestures hear its contacts. Nothing around a critical or a modal region does.
    package var listeningParent: Region? { spec.isModal || (isCritical && parent?.isCritical != true) ? nil : parent }

    /// The part of its shape's bounds that no ancestor clips away, if there is any.
    package var visibleBounds: Rect? {
        lineage.dropFirst().filter(\.clips).reduce(shape.bounds) { $0?.intersection($1.shape.bounds) }
    }

    /// Whether it lies above another region of its layer. Only a dead zone can cover a critical region.
    package func liesAbove(_ other: Region) -> Bool {
        isCritical == other.isCritical || spec.isDeadZone ? follows(other) : isCritical
    }

    /// Whether it is listed after another region of its layer. Children come after their parent.
    func follows(_ other: Region) -> Bool {
        if depth > other.depth, let parent { return parent === other || parent.follows(other) }
        if depth < other.depth { return !other.follows(self) }
        guard let parent, let theirs = other.parent, parent !== theirs else { return position > other.position }
        return parent.follows(theirs)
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

    func place(
        _ reference: SpecReference, of layer: Layer, in frame: Rect, under parent: Region?, at position: Int,
        _ metrics: SurfaceMetrics
    ) {
        self.reference = reference
        self.parent = parent
        self.position = position
        depth = (parent?.depth ?? 0) + 1
        isSwitchedOn = layer.list.switches[spec.name] ?? spec.isEnabled
        isCritical = spec.isCritical || parent?.isCritical == true
        scroll = layer.list.scrolls[spec.name]
        value = layer.list.values[spec.name]
        clips = spec.isClipping || scroll != nil
        homeFrame = frame
        homeShape = spec.shape.shape(in: frame, metrics)
        slop = metrics.points(spec.hitSlop)
    }

    /// Takes its children, and gives its content its limit, its axis and its snap points.
    func adopt(_ children: Siblings, _ metrics: SurfaceMetrics) {
        self.children = children
        guard let scroll else { return }
        let size = homeFrame.size
        let stated = spec.content.map { Rect(origin: homeFrame.min, size: metrics.points($0, of: size)) }
        let extent = children.extent.map { $0 + (spec.grid?.margins(in: size, metrics).end ?? .zero) }
        let excess = (stated?.max ?? extent ?? homeFrame.max) - homeFrame.max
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
        // A contact may keep the region for a long time.
        if gestures != nil || !contacts.isEmpty { reference = reference.detached }
        isRemoved = true
        gestures = nil
        cells = nil
        children = Siblings()
    }
}
