/// Regions one below the other, from the top. Those with no height share what the others leave.
public struct VStack: Component {
    /// A region with a grid of one column.
    public let body: Region

    /// `alignment` places the regions that have a width, and `spacing` lies between all.
    public init(
        alignment: Alignment = .center, spacing: (any Distance)? = nil, @RegionBuilder content: () -> [Region]
    ) {
        body = Region(children: content).changing {
            $0.arrangement = Arrangement(axis: .vertical, alignment: alignment, spacing: spacing?.length)
        }
    }
}

/// Regions side by side, from the left. Those with no width share what the others leave.
public struct HStack: Component {
    /// A region with a grid of one row.
    public let body: Region

    /// `alignment` places the regions that have a height, and `spacing` lies between all.
    public init(
        alignment: Alignment = .center, spacing: (any Distance)? = nil, @RegionBuilder content: () -> [Region]
    ) {
        body = Region(children: content).changing {
            $0.arrangement = Arrangement(axis: .horizontal, alignment: alignment, spacing: spacing?.length)
        }
    }
}

/// Regions on top of each other, the last uppermost.
public struct ZStack: Component {
    /// A region with no gesture.
    public let body: Region

    /// Each region's own `frame` places it.
    public init(@RegionBuilder content: () -> [Region]) { body = Region(children: content) }
}

/// Regions in equal cells, row by row, as on a keypad.
public struct Grid: Component {
    /// A region with the daemon's `grid`.
    public let body: Region

    /// Without a `rowHeight`, the rows share the height. A region with a size of its own is centred in its cell.
    public init(
        columns: Int, spacing: (any Distance)? = nil, rowHeight: (any Distance)? = nil,
        @RegionBuilder content: () -> [Region]
    ) {
        body = Region(children: content).changing {
            $0.arrangement = Arrangement(spacing: spacing?.length, columns: columns, rowHeight: rowHeight?.length)
        }
    }
}

/// Room in a stack or a grid that takes no touch.
public struct Spacer: Component {
    /// A region with no gesture.
    public let body = Region()

    /// Shares what is left of a stack, unless it is given a `frame`.
    public init() {}
}
