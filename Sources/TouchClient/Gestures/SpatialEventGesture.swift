import TouchProtocol

/// Every touch in a region, as it is. It competes with nothing, and is cancelled where another region's gesture wins.
///
/// It changes whenever a touch lands, moves or goes while others stay. It ends when the last one goes, even by
/// cancellation, so read each event's `phase` before acting on it.
public struct SpatialEventGesture: Gesture {
    /// The touches that are down, and any that has just gone.
    public typealias Value = SpatialEventCollection

    /// The daemon's `touch`, once for each contact.
    public let body: AnyGesture<Value>

    /// Reports locations in this space, also outside the region.
    public init(coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(GestureTraits(kinds: [.touch])) { context, send in
            var touches: [Value.Event] = []
            var leaf = Leaf(.touch, ["outside": "track", "multitouch": .bool(true)], context.priority) { event in
                let touch = Value.Event(event)
                let index = touches.firstIndex { $0.id == touch.id }
                if let index { touches[index] = touch } else { touches.append(touch) }
                let value = Value(events: touches)
                touches.removeAll { $0.phase != .active }
                send(touches.isEmpty ? .ended(value) : .changed(value))
            }
            leaf.space = coordinateSpace
            return [leaf]
        }
    }
}

/// Touches, in the order in which they landed.
public struct SpatialEventCollection: RandomAccessCollection, Hashable, Sendable {
    /// The latest that is known of one touch.
    public struct Event: Identifiable, Hashable, Sendable {
        /// Whether a touch is still down.
        public enum Phase: Sendable {
            /// It is down, and further events follow.
            case active
            /// It was lifted. This is its last event.
            case ended
            /// It was a palm, went to another gesture, or its input was lost. This is its last event.
            case cancelled
        }

        /// What touches the surface.
        public enum Kind: Sendable {
            /// A finger, or whatever the device cannot tell from one.
            case finger
            /// A pen.
            case pen

            /// SwiftUI's name for `finger`.
            public static let touch = Kind.finger
            /// SwiftUI's name for `pen`.
            public static let pencil = Kind.pen
        }

        /// The same from a touch's landing to its end.
        public let id: Int64
        /// Whether it is still down.
        public let phase: Phase
        /// Whether it is a finger or a pen.
        public let kind: Kind
        /// From 0 to 1, or nil if the device does not measure it.
        public let pressure: Double?
        /// In the gesture's coordinate space.
        public let location: Point
        /// Seconds on the monotonic clock.
        public let timestamp: Double

        fileprivate init(_ event: GestureEvent) {
            (id, pressure, location, timestamp) = (event.id, event.pressure, event.location, event.time)
            phase = event.phase == .ended ? .ended : event.phase == .cancelled ? .cancelled : .active
            kind = event.tool == "pen" ? .pen : .finger
        }
    }

    fileprivate let events: [Event]

    /// Always 0.
    public var startIndex: Int { 0 }
    /// The number of touches.
    public var endIndex: Int { events.count }
    /// The touch at a position.
    public subscript(position: Int) -> Event { events[position] }
    /// The touch with an id, if it is among these.
    public subscript(id: Event.ID) -> Event? { events.first { $0.id == id } }
}
