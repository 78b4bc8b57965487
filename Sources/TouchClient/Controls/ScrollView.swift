import TouchProtocol

/// A region whose content the daemon moves with the finger, with momentum, so that a touch reaches the row under it.
///
/// It scrolls as far as its content reaches. Its offset outlasts a restart of the daemon.
public struct ScrollView: Component, BuiltInComponent {
    /// A region with the daemon's `scroll`.
    public let body: Region

    /// Makes a scroll view. `offset` is as in `scrollOffset(_:)`. Several regions are stacked along the axis.
    public init(_ axes: Axis.Set = .vertical, offset: Binding<Point>? = nil, @RegionBuilder content: () -> [Region]) {
        let axis = axes == .vertical ? "vertical" : axes == .horizontal ? "horizontal" : "any"
        var region = Region(children: content)
        region.scrolling = Scrolling(offset: offset, axis: axes.isEmpty ? nil : axis)
        region.arrangement = Axis(rawValue: axis).map { .stack($0, .center, spacing: nil) } ?? .layers(.topLeading)
        body = region
    }
}

/// What a program has said of a region that scrolls.
struct Scrolling {
    var offset: Binding<Point>?
    var isAnimated = false
    /// The `axis` of its `scroll`, or nil if it has none of the program's.
    var axis: String?
    /// Whether a `GestureMask` keeps fingers from scrolling it.
    var isMuted = false
    var phaseHandlers: [(ScrollPhase, ScrollPhase) -> Void] = []
}

/// What is moving a list.
public enum ScrollPhase: Sendable {
    /// Nothing is.
    case idle
    /// A finger is.
    case interacting
    /// It goes on after a finger has lifted.
    case decelerating
    /// It glides with no finger, as to an offset that the program has set.
    case animating

    /// Whether the list is moving, or a finger has it.
    public var isScrolling: Bool { self != .idle }
}

/// Where a list comes to rest.
public struct ScrollTargetBehavior: Sendable {
    let option: JSON

    /// The list rests on whole pages, and goes at most one for each stroke.
    public static let paging = ScrollTargetBehavior(option: "page")

    /// The list rests on multiples of a length, such as that of a row.
    public static func snapping(to length: any Distance) -> ScrollTargetBehavior {
        ScrollTargetBehavior(option: JSON(distance: length))
    }
}

extension Component {
    /// Binds the offset of a `ScrollView`, or of a region of the file that scrolls.
    ///
    /// It is set as the content moves. Setting it moves the content, at once or `animated`, and ends any scroll under way.
    public func scrollOffset(_ offset: Binding<Point>, animated: Bool = false) -> Region {
        changingScrolling { scrolling in
            scrolling.offset = offset
            scrolling.isAnimated = animated
        }
    }

    /// Calls `action` with the old and the new phase of a `ScrollView`, or of a region of the file that scrolls.
    public func onScrollPhaseChange(_ action: @escaping (ScrollPhase, ScrollPhase) -> Void) -> Region {
        changingScrolling { $0.phaseHandlers.append(action) }
    }

    /// Keeps fingers from scrolling a `ScrollView`.
    public func scrollDisabled(_ isDisabled: Bool) -> Region {
        changingScrolling { $0.isMuted = $0.isMuted || isDisabled }
    }

    /// Sets where this scroll view, or those inside it, come to rest.
    public func scrollTargetBehavior(_ behavior: ScrollTargetBehavior) -> Region {
        changing { $0.snap = $0.snap ?? behavior.option }
    }

    private func changingScrolling(_ change: @escaping (inout Scrolling) -> Void) -> Region {
        func apply(to region: inout Region) {
            // A frame, padding or an overlay may lie around the list.
            if region.scrolling == nil, let base = region.children.firstIndex(where: { $0.role == .base }) {
                return apply(to: &region.children[base])
            }
            var scrolling = region.scrolling ?? Scrolling()
            change(&scrolling)
            region.scrolling = scrolling
        }
        return changing(apply)
    }
}
