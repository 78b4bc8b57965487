import TouchProtocol
import TouchValues

/// One step of a gesture. Its words are open sets, and a field that its type lacks is nil.
public struct GestureEvent: Sendable {
    /// A type of gesture. A later daemon may have more.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        /// The protocol's `type`.
        public let rawValue: String

        /// The type with this word.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// One contact, as it is.
        public static let touch = Kind(rawValue: "touch")
        /// One or more taps.
        public static let tap = Kind(rawValue: "tap")
        /// A finger that stays.
        public static let longPress = Kind(rawValue: "long_press")
        /// Fingers that move together.
        public static let drag = Kind(rawValue: "drag")
        /// A straight stroke.
        public static let swipe = Kind(rawValue: "swipe")
        /// Fingers that close or spread.
        public static let pinch = Kind(rawValue: "pinch")
        /// Fingers that turn.
        public static let rotate = Kind(rawValue: "rotate")
        /// A button.
        public static let press = Kind(rawValue: "press")
        /// A slider.
        public static let slider = Kind(rawValue: "slider")
        /// A knob.
        public static let dial = Kind(rawValue: "dial")
        /// Content that moves with the finger, or coasts.
        public static let scroll = Kind(rawValue: "scroll")
    }

    /// A step of a gesture. Each `began` is followed by one `ended` or `cancelled`, unless the daemon goes.
    public struct Phase: RawRepresentable, Hashable, Sendable {
        /// The protocol's `phase`.
        public let rawValue: String

        /// The phase with this word.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The first step. A tap and a swipe usually have none.
        public static let began = Phase(rawValue: "began")
        /// Any step between the first and the last.
        public static let changed = Phase(rawValue: "changed")
        /// Always a success.
        public static let ended = Phase(rawValue: "ended")
        /// The last step of a gesture that has failed, or was interrupted.
        public static let cancelled = Phase(rawValue: "cancelled")
    }

    var fields: GestureFields
    /// Set by the router, since the `ended` of a tap may or may not have had a `began`.
    var startsRun = false

    init(_ fields: GestureFields) { self.fields = fields }

    /// The gesture's type.
    public var kind: Kind { Kind(rawValue: fields.type) }
    /// Which step this is.
    public var phase: Phase { Phase(rawValue: fields.phase) }
    /// The name of the gesture's region.
    public var region: String { fields.region }
    /// The gesture's name.
    public var gesture: String { fields.gesture }
    /// The name of the region's surface.
    public var surface: String { fields.surface }
    /// The `id` of the device that is touched.
    public var device: String { fields.device }
    /// The same for all events of one run.
    public var id: Int64 { Int64(fields.id) }
    /// Seconds on the monotonic clock.
    public var time: Double { fields.time }
    /// How many fingers it has. A lift's event still counts that finger, and coasting content has none.
    public var fingers: Int { fields.fingers }
    /// In the gesture's coordinate space.
    public var location: Point { Point(fields.location) }
    /// The position on the surface.
    public var global: Point { Point(fields.global) }
    /// The position as a share of the region's frame.
    public var unit: Point { Point(fields.unit) }

    /// Why it was cancelled.
    public var reason: String? { fields.reason }
    /// How many taps there were.
    public var count: Int? { fields.count }
    /// Whether the finger of a touch or a press is in its region.
    public var isInside: Bool? { fields.isInside }
    /// A touch's `finger` or `pen`.
    public var tool: String? { fields.tool }
    /// A touch's pressure, from 0 to 1, if the device measures it.
    public var pressure: Double? { fields.pressure }
    /// Which way a swipe, a pinch or a rotation has gone.
    public var direction: SwipeDirection? { fields.direction.map(SwipeDirection.init) }
    /// Where a drag or a swipe started, in the gesture's coordinate space.
    public var startLocation: Point? { fields.startLocation.map(Point.init) }
    /// How far a drag or a swipe has moved.
    public var translation: Size? { fields.translation.map(Size.init(vector:)) }
    /// The speed of a drag, a swipe or a scroll, in points per second.
    public var velocity: Size? { fields.velocity.map(Size.init(vector:)) }
    /// For the end of a drag: the translation after another quarter of a second.
    public var predictedEndTranslation: Size? { fields.predictedEndTranslation.map(Size.init(vector:)) }
    /// A pinch's spread, over what it was at first.
    public var scale: Double? { fields.scale }
    /// The change of `scale` per second.
    public var scaleVelocity: Double? { fields.scaleVelocity }
    /// How far a rotation or a dial has turned.
    public var angle: Angle? { fields.angle.map(Angle.degrees) }
    /// The change of `angle` per second.
    public var angularVelocity: Angle? { fields.angularVelocity.map(Angle.degrees) }
    /// How many times a press has repeated.
    public var repeats: Int? { fields.repeats }
    /// The value of a slider, or of a dial with a range.
    public var value: Double? { fields.value }
    /// How many whole steps a dial has turned.
    public var steps: Int? { fields.steps }
    /// How far a scroll has moved its content.
    public var offset: Point? { fields.offset.map(Point.init) }
}

/// The direction of a swipe, on the surface.
public struct SwipeDirection: RawRepresentable, Hashable, Sendable {
    /// The protocol's `direction`.
    public let rawValue: String

    /// The direction with this word.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Toward the left edge.
    public static let left = SwipeDirection(rawValue: "left")
    /// Toward the right edge.
    public static let right = SwipeDirection(rawValue: "right")
    /// Toward the top edge.
    public static let up = SwipeDirection(rawValue: "up")
    /// Toward the bottom edge.
    public static let down = SwipeDirection(rawValue: "down")
    /// Toward the top left corner.
    public static let upLeft = SwipeDirection(rawValue: "up_left")
    /// Toward the top right corner.
    public static let upRight = SwipeDirection(rawValue: "up_right")
    /// Toward the bottom left corner.
    public static let downLeft = SwipeDirection(rawValue: "down_left")
    /// Toward the bottom right corner.
    public static let downRight = SwipeDirection(rawValue: "down_right")
}
