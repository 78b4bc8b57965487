import TouchProtocol

/// A region whose content the daemon moves with the finger, with momentum, so that a touch reaches the row under it.
///
/// It scrolls as far as its content reaches. Its offset outlasts a restart of the daemon.
public struct ScrollView: Component {
    /// A region with the daemon's `scroll`.
    public let body: Region

    /// Makes a scroll view. `offset` is as in `scrollOffset(_:)`. Several regions are stacked along the axis.
    public init(_ axes: Axis.Set = .vertical, offset: Binding<Point>? = nil, @RegionBuilder content: () -> [Region]) {
        let axis = axes == .vertical ? "vertical" : axes == .horizontal ? "horizontal" : "any"
        body = Region(children: content).changing {
            ($0.scrolls, $0.scrollOffset) = (true, offset)
            $0.arrangement = axes == [.horizontal, .vertical] ? nil : Arrangement(axis: Axis(rawValue: axis))
        }
        .attaching { axes.isEmpty ? [] : [Leaf(.scroll, ["axis": JSON(axis)], $0.priority) { _ in }] }
    }
}

extension Component {
    /// Binds the offset of a `ScrollView`, or of a region of the file that scrolls. Draw the content moved back by it.
    ///
    /// It is set as the content moves. Setting it moves the content, as far as that goes, and ends any scroll under way.
    public func scrollOffset(_ offset: Binding<Point>) -> Region {
        changing { ($0.scrolls, $0.scrollOffset) = (true, offset) }
    }
}
