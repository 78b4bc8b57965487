import TouchProtocol
import TouchValues

extension Component {
    /// Sets how far outside its shape a near miss still counts.
    public func hitSlop(_ distance: any Distance) -> Region { settingHitArea("hit_slop", JSON(distance: distance)) }

    /// With false, neither it nor its children take touches, which go to what lies beneath. It is still drawn.
    public func allowsHitTesting(_ isAllowed: Bool) -> Region { changing { if !isAllowed { $0.mutes = (true, true) } } }

    /// Makes it a dialog: while it is there, only it and its children take touches.
    public func modal(_ isModal: Bool = true) -> Region { setting("modal", .bool(isModal)) }

    /// Makes it a stop button, which nothing can cover, lock or swallow. Act when it is pressed, and not at the lift.
    public func critical(_ isCritical: Bool = true) -> Region { setting("critical", .bool(isCritical)) }

    /// Gives it what the drawing needs to know, such as a label or a colour. `TouchSurface.visibleRegions` hands that back.
    public func data(_ data: RegionData) -> Region { changing { $0.data = data } }

    /// Lets its children be hit only within its shape.
    public func clipped() -> Region { setting("clip", .bool(true)) }

    /// Takes it and its children out, and cancels their gestures.
    public func disabled(_ isDisabled: Bool) -> Region { changing { $0.isDisabled = $0.isDisabled || isDisabled } }

    /// Makes the daemon ignore a contact that lands here.
    public func deadZone(_ isDead: Bool = true) -> Region { settingHitArea("dead_zone", .bool(isDead)) }

    /// Lets it and its children take touches while the surface is locked.
    public func whileLocked(_ works: Bool = true) -> Region { setting("while_locked", .bool(works)) }

    /// Under `grab: regions`, gives the desktop its contacts too.
    public func passthrough(_ passes: Bool = true) -> Region { settingHitArea("passthrough", .bool(passes)) }

    /// Under `grab: regions`, gives the desktop those of its contacts that no gesture wins.
    public func passthroughUnclaimed() -> Region { settingHitArea("passthrough", "unclaimed") }

    /// Names its space for `CoordinateSpace.named`. Several regions may use one name, and the nearest ancestor counts.
    public func coordinateSpace(name: String) -> Region { changing { $0.spaceNames.append(name) } }

    /// The same, for a `.named` space.
    public func coordinateSpace(_ space: CoordinateSpace) -> Region {
        if case .named(let name) = space { coordinateSpace(name: name) } else { region }
    }

    /// Gives it the name that events and errors have. No other region of the program may have that name.
    public func named(_ name: String) -> Region { changing { $0.name = name } }

    /// Ties its identity to a value, in place of its turn in a loop. When the value changes, its state and gestures start over.
    public func id(_ id: some Hashable) -> Region {
        var region = region
        region.id = (region.id.map { $0 + "," } ?? "") + identifier(of: id)
        return region
    }

    /// Calls `action` with its frame once the daemon has placed it, and whenever that changes. `onUpdate` follows.
    ///
    /// The frame is on the surface, as it lies before any scroll offset.
    public func onFrameChange(perform action: @escaping (Frame) -> Void) -> Region {
        changing { $0.frameHandlers.append(action) }
    }

    private func setting(_ key: String, _ value: JSON) -> Region { changing { $0.settings[key] = value } }

    private func settingHitArea(_ key: String, _ value: JSON) -> Region {
        changing { $0.changeHitArea { region, _ in region.settings[key] = value } }
    }
}

extension Region {
    /// Changes the region at which it is hit: itself, or after `offset` or `position` the one that is `depth` levels in.
    mutating func changeHitArea(depth: Int = 0, _ change: (inout Region, _ depth: Int) -> Void) {
        if isTransparent { children[0].changeHitArea(depth: depth + 1, change) } else { change(&self, depth) }
    }
}

/// A short text for a region's name that differs for different values.
func identifier(of id: some Hashable) -> String {
    let text = String(describing: id)
    let start = String(String.UnicodeScalarView(text.unicodeScalars.prefix(40).filter { $0.isASCII && !$0.isControl }))
    let isWhole = start == text && (id is String || id is any BinaryInteger)
    return isWhole ? text : "\(start)#\(id.hashValue.magnitude.hex(width: 1))"
}
