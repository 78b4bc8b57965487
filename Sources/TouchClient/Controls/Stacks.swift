/// Regions one below the other, from the top. Those with no height share what the others leave.
public struct VStack: Component, BuiltInComponent {
    /// A region with a grid of one column.
    public let body: Region

    /// `alignment` places the regions that have a width, and `spacing` lies between all.
    public init(
        alignment: Alignment = .center, spacing: (any Distance)? = nil, @RegionBuilder content: () -> [Region]
    ) {
        body = Region(children: content).changing {
            $0.arrangement = .stack(.vertical, alignment, spacing: spacing?.length)
        }
    }
}

/// Regions side by side, from the left. Those with no width share what the others leave.
public struct HStack: Component, BuiltInComponent {
    /// A region with a grid of one row.
    public let body: Region

    /// `alignment` places the regions that have a height, and `spacing` lies between all.
    public init(
        alignment: Alignment = .center, spacing: (any Distance)? = nil, @RegionBuilder content: () -> [Region]
    ) {
        body = Region(children: content).changing {
            $0.arrangement = .stack(.horizontal, alignment, spacing: spacing?.length)
        }
    }
}

/// Regions on top of each other, the last uppermost.
public struct ZStack: Component, BuiltInComponent {
    /// A region with no gesture.
    public let body: Region

    /// `alignment` places the regions whose `frame` has none. Without it, they begin at the top left.
    public init(alignment: Alignment? = nil, @RegionBuilder content: () -> [Region]) {
        body = Region(children: content).changing { $0.arrangement = .layers(alignment) }
    }
}

/// Regions in equal cells, row by row, as on a keypad.
public struct Grid: Component, BuiltInComponent {
    /// A region with the daemon's `grid`.
    public let body: Region

    /// Without a `rowHeight`, the rows share the height. A region with a size of its own is centred in its cell.
    public init(
        columns: Int, spacing: (any Distance)? = nil, rowHeight: (any Distance)? = nil,
        @RegionBuilder content: () -> [Region]
    ) {
        body = Region(children: content).changing {
            $0.arrangement = .grid(columns: columns, spacing: spacing?.length, rowHeight: rowHeight?.length)
        }
    }
}

/// Room in a stack or a grid that takes no touch.
public struct Spacer: Component, BuiltInComponent {
    /// A region with no gesture.
    public let body = Region().changing { $0.role = .spacer }

    /// Shares what is left of a stack, unless it is given a `frame`.
    public init() {}
}
