/// The sides of a region. Leading is always left.
public enum Edge {
    /// Some of the four sides.
    public struct Set: OptionSet, Sendable {
        /// One bit for each side.
        public let rawValue: Int

        /// The sides with these bits.
        public init(rawValue: Int) { self.rawValue = rawValue }

        /// The top side.
        public static let top = Set(rawValue: 1)
        /// The right side.
        public static let trailing = Set(rawValue: 2)
        /// The bottom side.
        public static let bottom = Set(rawValue: 4)
        /// The left side.
        public static let leading = Set(rawValue: 8)
        /// Left and right.
        public static let horizontal: Set = [.leading, .trailing]
        /// Top and bottom.
        public static let vertical: Set = [.top, .bottom]
        /// All four.
        public static let all: Set = [.horizontal, .vertical]
    }
}

/// A distance for each side.
public struct EdgeInsets: Sendable {
    /// The distances clockwise from the top.
    let sides: [Length]

    /// Makes insets.
    public init(top: any Distance = 0, leading: any Distance = 0, bottom: any Distance = 0, trailing: any Distance = 0)
    {
        sides = [top, trailing, bottom, leading].map(\.length)
    }

    /// A side of a frame with these insets around it. A percentage cannot be added to, and then includes them.
    func added(to side: Length, along axis: Axis) -> Length {
        (axis == .vertical ? [0, 2] : [1, 3]).reduce(side) { $0.adding(sides[$1]) ?? $0 }
    }
}

/// Modifiers that place a component. As in SwiftUI, each applies to all that the modifiers before it have made.
extension Component {
    /// Sizes it, and puts it at `alignment` in its parent. `x` and `y` move it inward from a trailing or bottom edge, and
    /// otherwise right and down. Content that already has a size lies at `alignment` within this one.
    public func frame(
        x: any Distance = 0, y: any Distance = 0, width: any Distance, height: any Distance, alignment: Alignment? = nil
    ) -> Region {
        changing { region in
            region.resize([.horizontal: width.length, .vertical: height.length], alignment)
            region.placement.x = x.length
            region.placement.y = y.length
            region.placement.alignment = alignment
        }
    }

    /// Sets the width alone, or with nil leaves it.
    public func frame(width: (any Distance)?, alignment: Alignment? = nil) -> Region {
        frame(maxWidth: width, alignment: alignment)
    }

    /// Sets the height alone, or with nil leaves it.
    public func frame(height: (any Distance)?, alignment: Alignment? = nil) -> Region {
        frame(maxHeight: height, alignment: alignment)
    }

    /// Sets the sides that are given. `.infinity` takes all the room that there is.
    public func frame(maxWidth: (any Distance)? = nil, maxHeight: (any Distance)? = nil, alignment: Alignment? = nil)
        -> Region
    {
        changing {
            $0.resize([.horizontal: maxWidth, .vertical: maxHeight].compactMapValues { $0?.length }, alignment)
        }
    }

    /// Leaves room around it. A gesture that is added after this is hit in that room too.
    public func padding(_ insets: EdgeInsets) -> Region {
        changing { region in
            if region.wrap(in: .padding(insets, hugs: region.arrangement?.hugs == true)) {
                region.isTransparent = region.children[0].isTransparent
            }
            for axis in [Axis.horizontal, .vertical] {
                region.placement[axis] = region.placement[axis].map { insets.added(to: $0, along: axis) }
            }
        }
    }

    /// Leaves room on some sides, by default 16 points on all.
    public func padding(_ edges: Edge.Set = .all, _ length: (any Distance)? = nil) -> Region {
        func inset(_ edge: Edge.Set) -> any Distance { edges.contains(edge) ? length ?? 16 : 0 }
        return padding(
            EdgeInsets(top: inset(.top), leading: inset(.leading), bottom: inset(.bottom), trailing: inset(.trailing)))
    }

    /// Leaves this much room on all sides.
    public func padding(_ length: any Distance) -> Region { padding(.all, length) }

    /// Moves it right and down, and leaves its place as it is. A later gesture is hit where it is, and measures from that place.
    public func offset(x: any Distance = 0, y: any Distance = 0) -> Region {
        changing { region in
            guard region.wrapInLayers() else { return }
            region.isTransparent = true
            region.children[0].placement = Placement(x: x.length, y: y.length)
        }
    }

    /// Moves it by a gesture's translation.
    public func offset(_ offset: Size) -> Region { self.offset(x: offset.width, y: offset.height) }

    /// Fills the parent, and puts its centre at a point of that. A later gesture is hit where it is, and measures from the parent.
    public func position(x: any Distance = 0, y: any Distance = 0) -> Region {
        changing { region in
            let size = region.placement
            guard region.wrap(in: .layers(.center)) else { return }
            // A region of the parent's size has its corner at the point, and the content is centred on that corner.
            let half = Length.percent(-50)
            region.children[0].placement = Placement(x: half, y: half, width: size.width, height: size.height)
            region.children[0].role = .ordinary
            region.isTransparent = true
            region.placement = Placement()
            region.wrap(in: nil)
            region.children[0].placement = Placement(x: x.length, y: y.length)
            region.isTransparent = true
        }
    }

    /// Puts its centre at a gesture's location.
    public func position(_ position: Point) -> Region { self.position(x: position.x, y: position.y) }

    /// Lays content over it, within its frame.
    public func overlay(alignment: Alignment = .center, @RegionBuilder content: () -> [Region]) -> Region {
        let content = content().placed(under: "over")
        return changing { region in
            let shape = region.shape
            guard region.wrapInLayers(alignment) else { return }
            region.shape = shape
            region.children += content
        }
    }

    /// Lays a component over it, within its frame.
    public func overlay(_ content: some Component, alignment: Alignment = .center) -> Region {
        overlay(alignment: alignment) { content }
    }

    /// Lays content under it, within its frame.
    public func background(alignment: Alignment = .center, @RegionBuilder content: () -> [Region]) -> Region {
        let content = content().placed(under: "under")
        return changing { if $0.wrapInLayers(alignment) { $0.children.insert(contentsOf: content, at: 0) } }
    }

    /// Lays a component under it, within its frame.
    public func background(_ content: some Component, alignment: Alignment = .center) -> Region {
        background(alignment: alignment) { content }
    }
}

extension Region {
    /// The `path` of a region inside a second frame. That frame may come and go, so state does not depend on it.
    static let framedPath = "~"

    /// Becomes a new region in its own place, which it then fills as the only child. One of the file cannot, and returns false.
    @discardableResult fileprivate mutating func wrap(in arrangement: Arrangement?) -> Bool {
        guard !isInFile else { return false }
        var outer = Region()
        swap(&outer.path, &path)
        swap(&outer.id, &id)
        swap(&outer.placement, &placement)
        outer.role = role
        outer.arrangement = arrangement
        path = "."
        role = .base
        outer.children = [self]
        self = outer
        return true
    }

    @discardableResult mutating func wrapInLayers(_ alignment: Alignment = .center) -> Bool {
        wrap(in: .layers(alignment, hugs: arrangement?.hugs == true))
    }

    fileprivate mutating func resize(_ sides: [Axis: Length], _ alignment: Alignment?) {
        let size = placement
        if sides.keys.contains(where: { size[$0] != nil }) && wrap(in: .layers(alignment ?? .center)) {
            isTransparent = children[0].isTransparent
            children[0].path = Self.framedPath
            for axis in sides.keys { children[0].placement[axis] = size[axis] }
        }
        if role == .spacer { role = .ordinary }
        for (axis, side) in sides { placement[axis] = side.amount == .infinity ? nil : side }
    }
}
