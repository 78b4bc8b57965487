import TouchProtocol

/// One gesture, with its handlers, on one region.
@MainActor
struct Attachment {
    enum Priority: String {
        case normal, high, simultaneous
    }

    var priority: Priority
    /// Gives none for a gesture that is left off.
    var makeLeaves: () -> [Leaf]
}

/// The parts of a touch that `onTouch` reports.
public struct TouchType: OptionSet, Sendable {
    public let rawValue: Int

    public init(rawValue: Int) { self.rawValue = rawValue }

    public static let started = TouchType(rawValue: 1)
    public static let moved = TouchType(rawValue: 2)
    /// A lift or a cancellation.
    public static let ended = TouchType(rawValue: 4)
    public static let all: TouchType = [.started, .moved, .ended]
}

extension Region {
    /// Its children's gestures come first. Nil, or `isEnabled: false`, leaves it off.
    public func gesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .normal)
    }

    /// It comes before its children's gestures.
    public func highPriorityGesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .high)
    }

    /// It competes with nothing.
    public func simultaneousGesture(_ gesture: (some Gesture)?, isEnabled: Bool = true) -> Region {
        attaching(isEnabled ? gesture : nil, .simultaneous)
    }

    public func onTapGesture(count: Int = 1, perform action: @escaping @MainActor () -> Void) -> Region {
        gesture(TapGesture(count: count).onEnded { action() })
    }

    public func onTapGesture(
        count: Int = 1, coordinateSpace: CoordinateSpace = .local, perform action: @escaping @MainActor (Point) -> Void
    ) -> Region {
        gesture(SpatialTapGesture(count: count, coordinateSpace: coordinateSpace).onEnded { action($0.location) })
    }

    /// `onPressingChanged` gets true when the finger lands, and false when the press succeeds or fails.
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
        attaching(
            Attachment(priority: .normal) {
                var last = Point.zero
                let leaf = Leaf(kind: .touch, options: ["outside": limitToBounds ? "ignore" : "track"]) { event in
                    let part: TouchType = event?.phase == .began ? .started : event?.phase == .changed ? .moved : .ended
                    if let event, part == .started || !limitToBounds || event.isInside != false {
                        last = Point(x: event.location.x.rounded(), y: event.location.y.rounded())
                    } else if part == .moved {
                        return
                    }
                    if type.contains(part) { action(last) }
                }
                return [leaf]
            })
    }

    private func attaching(_ gesture: (some Gesture)?, _ priority: Attachment.Priority) -> Region {
        attaching(Attachment(priority: priority) { gesture?.body.leaves { _ in } ?? [] })
    }

    private func attaching(_ attachment: Attachment) -> Region {
        var region = self
        region.attachments.append(attachment)
        return region
    }
}
