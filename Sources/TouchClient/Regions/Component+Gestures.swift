import TouchProtocol

/// One gesture, with its handlers, on one region.
@MainActor
struct Attachment {
    var priority: Leaf.Priority
    /// How many levels above its region is the one whose space is `local` to it.
    var spaceDepth = 0
    /// Makes its leaves. It gives none for a gesture that is left off.
    var makeLeaves: (LeafContext) -> [Leaf]
}

/// The parts of a touch that `onTouch` reports.
public struct TouchType: OptionSet, Sendable {
    /// One bit for each part.
    public let rawValue: Int

    /// The parts with these bits.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// The landing.
    public static let started = TouchType(rawValue: 1)
    /// Each move.
    public static let moved = TouchType(rawValue: 2)
    /// A lift or a cancellation. `SpatialEventGesture` tells the two apart.
    public static let ended = TouchType(rawValue: 4)
    /// All three.
    public static let all: TouchType = [.started, .moved, .ended]
}

/// Which gestures a modifier leaves on: the one that it adds, and those that the component already has.
public struct GestureMask: OptionSet, Sendable {
    /// One bit for each of the two.
    public let rawValue: Int

    /// The mask with these bits.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Neither.
    public static let none: GestureMask = []
    /// Only the gesture that is added.
    public static let gesture = GestureMask(rawValue: 1)
    /// Only those that the component and its children already have.
    public static let subviews = GestureMask(rawValue: 2)
    /// Both.
    public static let all: GestureMask = [.gesture, .subviews]
}

extension Component {
    /// Adds a gesture that comes after its children's. Nil, or `isEnabled: false`, leaves it off.
    public func gesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .normal)
    }

    /// Adds a gesture that comes after its children's, and leaves on what the mask says.
    public func gesture(_ gesture: (some Gesture)?, including mask: GestureMask) -> Region {
        attaching(gesture, .normal, mask)
    }

    /// Adds a gesture that comes before its children's.
    public func highPriorityGesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .high)
    }

    /// Adds a gesture that comes before its children's, and leaves on what the mask says.
    public func highPriorityGesture(_ gesture: (some Gesture)?, including mask: GestureMask) -> Region {
        attaching(gesture, .high, mask)
    }

    /// Adds a gesture that competes with nothing.
    public func simultaneousGesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .simultaneous)
    }

    /// Adds a gesture that competes with nothing, and leaves on what the mask says.
    public func simultaneousGesture(_ gesture: (some Gesture)?, including mask: GestureMask) -> Region {
        attaching(gesture, .simultaneous, mask)
    }

    /// Calls `action` when a `TapGesture` ends.
    public func onTapGesture(count: Int = 1, perform action: @escaping () -> Void) -> Region {
        gesture(TapGesture(count: count).onEnded { action() })
    }

    /// Calls `action` when a `TapGesture` ends, with where it landed.
    public func onTapGesture(
        count: Int = 1, coordinateSpace: CoordinateSpace = .local, perform action: @escaping (Point) -> Void
    ) -> Region {
        gesture(SpatialTapGesture(count: count, coordinateSpace: coordinateSpace).onEnded { action($0.location) })
    }

    /// Calls `action` when a `LongPressGesture` ends, with the finger still down.
    ///
    /// `onPressingChanged` gets true when the finger lands, and false when the press fails, or just before `action`.
    public func onLongPressGesture(
        minimumDuration: Double? = nil, maximumDistance: (any Distance)? = nil,
        perform action: @escaping () -> Void,
        onPressingChanged: ((Bool) -> Void)? = nil
    ) -> Region {
        let press = LongPressGesture(minimumDuration: minimumDuration, maximumDistance: maximumDistance)
        return gesture(
            press.observing { if case .changed = $0 { onPressingChanged?(true) } else { onPressingChanged?(false) } }
                .onEnded { _ in action() })
    }

    /// The same, in SwiftUI's earlier spelling.
    @_disfavoredOverload public func onLongPressGesture(
        minimumDuration: Double? = nil, maximumDistance: (any Distance)? = nil, pressing: ((Bool) -> Void)?,
        perform action: @escaping () -> Void
    ) -> Region {
        onLongPressGesture(
            minimumDuration: minimumDuration, maximumDistance: maximumDistance, perform: action,
            onPressingChanged: pressing)
    }

    /// Reports a finger in whole points. With `limitToBounds`, whatever happens outside the region is left out, even the end.
    public func onTouch(
        type: TouchType = .all, limitToBounds: Bool = true, perform action: @escaping (Point) -> Void
    ) -> Region {
        attaching { context in
            let leaf = Leaf(.touch, ["outside": "track"], context.priority) { event in
                let part: TouchType = event.phase == .began ? .started : event.phase == .changed ? .moved : .ended
                guard type.contains(part) && (part == .started || !limitToBounds || event.isInside != false) else {
                    return
                }
                action(Point(x: event.location.x.rounded(), y: event.location.y.rounded()))
            }
            return [leaf]
        }
    }

    func attaching(priority: Leaf.Priority = .normal, _ makeLeaves: @escaping (LeafContext) -> [Leaf]) -> Region {
        changing {
            $0.changeHitArea {
                $0.attachments.append(Attachment(priority: priority, spaceDepth: $1, makeLeaves: makeLeaves))
            }
        }
    }

    private func attaching(_ gesture: (some Gesture)?, _ priority: Leaf.Priority, _ mask: GestureMask = .all) -> Region
    {
        let added = mask.contains(.gesture) ? gesture.map { AnyGesture($0) } : nil
        return changing { region in
            guard !mask.contains(.subviews) else { return }
            region.changeHitArea { region, _ in
                region.mutes.descendants = true
                region.scrolling?.isMuted = true
                for index in region.attachments.indices { region.attachments[index].makeLeaves = { _ in [] } }
            }
        }
        .attaching(priority: priority) { context in added?.leaves(context) { _ in } ?? [] }
    }
}
