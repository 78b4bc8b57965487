import TouchProtocol
import TouchValues

extension Component {
    /// Puts it at `alignment` in its parent. `x` and `y` move it inward from a trailing or bottom edge, otherwise right
    /// and down. With a negative size or a NaN it has no area, and `TouchSurface.onEvent` gets an error.
    public func frame(
        x: any Distance = 0, y: any Distance = 0, width: any Distance, height: any Distance,
        alignment: Alignment = .topLeading
    ) -> Region {
        frame(width: width).frame(height: height).changing {
            ($0.placement.x, $0.placement.y, $0.placement.alignment) = (x.length, y.length, alignment)
        }
    }

    /// Sets the width alone.
    public func frame(width: any Distance) -> Region { changing { $0.placement.width = width.length.ifFinite } }

    /// Sets the height alone.
    public func frame(height: any Distance) -> Region { changing { $0.placement.height = height.length.ifFinite } }

    /// Sets where it can be hit, which is otherwise its whole frame.
    public func contentShape(_ shape: ContentShape) -> Region { setting("shape", shape.json) }

    /// Sets how far outside its shape a near miss still counts.
    public func hitSlop(_ distance: any Distance) -> Region { setting("hit_slop", JSON(distance: distance)) }

    /// Lets its children be hit only within its shape.
    public func clipped() -> Region { setting("clip", .bool(true)) }

    /// Takes it and its children out, and cancels their gestures.
    public func disabled(_ isDisabled: Bool) -> Region { changing { $0.isDisabled = $0.isDisabled || isDisabled } }

    /// Makes the daemon ignore a contact that lands here.
    public func deadZone(_ isDead: Bool = true) -> Region { setting("dead_zone", .bool(isDead)) }

    /// Lets it and its children take touches while the surface is locked.
    public func whileLocked(_ works: Bool = true) -> Region { setting("while_locked", .bool(works)) }

    /// Under `grab: regions`, gives the desktop its contacts too.
    public func passthrough(_ passes: Bool = true) -> Region { setting("passthrough", .bool(passes)) }

    /// Under `grab: regions`, gives the desktop those of its contacts that no gesture wins.
    public func passthroughUnclaimed() -> Region { setting("passthrough", "unclaimed") }

    /// Names its space for `CoordinateSpace.named`. Several regions may use one name, and the nearest ancestor counts.
    public func coordinateSpace(name: String) -> Region { changing { $0.spaceNames.append(name) } }

    /// Gives it the name that events and errors have. No other region of the program may have that name.
    public func named(_ name: String) -> Region { changing { $0.name = name } }

    /// Ties its identity to a value, in place of its turn in a loop. When the value changes, its gestures are cancelled.
    public func id(_ id: some Hashable) -> Region { changing { $0.id = identifier(of: id) } }

    /// Calls `action` with its frame once the daemon has placed it, and whenever that changes. `onUpdate` follows.
    ///
    /// The frame is on the surface, as it lies before any scroll offset.
    public func onFrameChange(perform action: @escaping @MainActor (Frame) -> Void) -> Region {
        changing { $0.frameHandlers.append(action) }
    }

    func setting(_ key: String, _ value: JSON) -> Region { changing { $0.settings[key] = value } }
}

/// A short text for a region's name that differs for different values.
func identifier(of id: some Hashable) -> String {
    let text = String(describing: id)
    let start = String(String.UnicodeScalarView(text.unicodeScalars.prefix(40).filter { $0.isASCII && !$0.isControl }))
    let isWhole = start == text && (id is String || id is any BinaryInteger)
    return isWhole ? text : "\(start)#\(id.hashValue.magnitude.hex(width: 1))"
}

extension Length {
    fileprivate var ifFinite: Length? { amount == .infinity ? nil : self }
}
