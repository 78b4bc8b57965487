import TouchValues

/// A region as its author described it, before any device gives it a size.
package struct RegionSpec: Sendable {
    /// When the desktop gets the contacts that land on it.
    package enum Passing: Sendable {
        case never, always, unclaimed
    }

    package static var limit: Int { 20_000 }
    package static var limitText: String { "the limit of 20,000 regions" }

    package var name: String
    /// Where it lies in its parent. Nil stands for all of the parent, or for the next cell of its grid.
    package var frame: FrameSpec?
    package var anchor = Anchor.topLeft
    package var shape = ShapeSpec()
    package var hitSlop = Length.points(0)
    package var isEnabled = true
    package var isDeadZone = false
    package var worksWhileLocked = false
    package var isCritical = false
    package var isModal = false
    /// What clients are given as its `data`, as JSON.
    package var data: String?
    package var passthrough = Passing.never
    package var isClipping = false
    package var grid: GridSpec?
    package var gestures: [GestureSpec] = []
    package var children: [RegionSpec] = []
    package var mark = Mark.start

    package init(name: String) { self.name = name }

    /// Other regions only group their children, and let touches through.
    package var takesContacts: Bool { isDeadZone || !gestures.isEmpty }

    var hasButton: Bool { gestures.contains { $0.options.traits.isButton } }
    package var scrolls: Bool { gestures.contains { $0.type == .scroll } }
    /// What its first slider, or its first dial with a range, says of its value.
    package var control: ControlSpec? { gestures.lazy.compactMap(\.options.control).first }
    /// The `content` that one of its scrolls states.
    package var content: SizeSpec? { gestures.lazy.compactMap { ($0.options as? ScrollOptions)?.content }.first }
}

extension [RegionSpec] {
    /// Visits every region, parents before their children.
    package func forEachRegion(_ visit: (RegionSpec) -> Void) {
        for region in self {
            visit(region)
            region.children.forEachRegion(visit)
        }
    }
}

package struct FrameSpec: Sendable {
    package var x: Length
    package var y: Length
    package var width: Length
    package var height: Length

    package init(x: Length, y: Length, width: Length, height: Length) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }
}

package enum Anchor: String, CaseIterable, Sendable {
    case topLeft = "top_left"
    case top
    case topRight = "top_right"
    case left, center, right
    case bottomLeft = "bottom_left"
    case bottom
    case bottomRight = "bottom_right"

    var unit: UnitPoint {
        switch self {
        case .topLeft: UnitPoint(x: 0, y: 0)
        case .top: UnitPoint(x: 0.5, y: 0)
        case .topRight: UnitPoint(x: 1, y: 0)
        case .left: UnitPoint(x: 0, y: 0.5)
        case .center: UnitPoint(x: 0.5, y: 0.5)
        case .right: UnitPoint(x: 1, y: 0.5)
        case .bottomLeft: UnitPoint(x: 0, y: 1)
        case .bottom: UnitPoint(x: 0.5, y: 1)
        case .bottomRight: UnitPoint(x: 1, y: 1)
        }
    }
}
