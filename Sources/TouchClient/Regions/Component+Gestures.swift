import TouchProtocol

/// One gesture, with its handlers, on one region.
@MainActor
struct Attachment {
    var priority: Leaf.Priority
    /// Gives none for a gesture that is left off.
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

extension Component {
    /// Adds a gesture that comes after its children's. Nil, or `isEnabled: false`, leaves it off.
    public func gesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .normal)
    }

    /// Adds a gesture that comes before its children's.
    public func highPriorityGesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .high)
    }

    /// Adds a gesture that competes with nothing.
    public func simultaneousGesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .simultaneous)
    }

    /// Calls `action` when a `TapGesture` ends.
    public func onTapGesture(count: Int = 1, perform action: @escaping @MainActor () -> Void) -> Region {
        gesture(TapGesture(count: count).onEnded { action() })
    }

    /// Calls `action` when a `TapGesture` ends, with where it landed.
    public func onTapGesture(
        count: Int = 1, coordinateSpace: CoordinateSpace = .local, perform action: @escaping @MainActor (Point) -> Void
    ) -> Region {
        gesture(SpatialTapGesture(count: count, coordinateSpace: coordinateSpace).onEnded { action($0.location) })
    }

    /// Calls `action` when a `LongPressGesture` ends, with the finger still down.
    ///
    /// `onPressingChanged` gets true when the finger lands, and false when the press fails, or just before `action`.
    public func onLongPressGesture(
        minimumDuration: Double? = nil, maximumDistance: (any Distance)? = nil,
        perform action: @escaping @MainActor () -> Void,
        onPressingChanged: (@MainActor (Bool) -> Void)? = nil
    ) -> Region {
        let press = LongPressGesture(minimumDuration: minimumDuration, maximumDistance: maximumDistance)
        return gesture(
            press.observing { if case .changed = $0 { onPressingChanged?(true) } else { onPressingChanged?(false) } }
                .onEnded { _ in action() })
    }

    /// Reports a finger in whole points. With `limitToBounds`, moves outside the region are left out; its end never is.
    public func onTouch(
        type: TouchType = .all, limitToBounds: Bool = true, perform action: @escaping @MainActor (Point) -> Void
    ) -> Region {
        attaching { context in
            var last = Point.zero
            let leaf = Leaf(.touch, ["outside": limitToBounds ? "ignore" : "track"], context.priority) { event in
                let part: TouchType = event.phase == .began ? .started : event.phase == .changed ? .moved : .ended
                if part == .started || !limitToBounds || event.isInside != false {
                    last = Point(x: event.location.x.rounded(), y: event.location.y.rounded())
                } else if part == .moved {
                    return
                }
                if type.contains(part) { action(last) }
            }
            return [leaf]
        }
    }

    func attaching(priority: Leaf.Priority = .normal, _ makeLeaves: @escaping (LeafContext) -> [Leaf]) -> Region {
        changing { $0.attachments.append(Attachment(priority: priority, makeLeaves: makeLeaves)) }
    }

    private func attaching(_ gesture: (some Gesture)?, _ priority: Leaf.Priority) -> Region {
        attaching(priority: priority) { context in gesture.map { AnyGesture($0).leaves(context) { _ in } } ?? [] }
    }
}
