import TouchProtocol
import TouchValues

/// One step of a gesture. Its words are open sets, and a field that its type lacks is nil.
public struct GestureEvent: Sendable {
    public struct Kind: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        public static let touch = Kind(rawValue: "touch")
        public static let tap = Kind(rawValue: "tap")
        public static let longPress = Kind(rawValue: "long_press")
        public static let drag = Kind(rawValue: "drag")
        public static let swipe = Kind(rawValue: "swipe")
        public static let pinch = Kind(rawValue: "pinch")
        public static let rotate = Kind(rawValue: "rotate")
    }

    public struct Phase: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        public static let began = Phase(rawValue: "began")
        public static let changed = Phase(rawValue: "changed")
        /// Always a success.
        public static let ended = Phase(rawValue: "ended")
        public static let cancelled = Phase(rawValue: "cancelled")
    }

    private let fields: GestureFields
    /// Moves the locations into another space.
    var shift = Size.zero

    init(_ fields: GestureFields) { self.fields = fields }

    public var kind: Kind { Kind(rawValue: fields.type) }
    public var phase: Phase { Phase(rawValue: fields.phase) }
    public var region: String { fields.region }
    /// The gesture's name.
    public var gesture: String { fields.gesture }
    public var surface: String { fields.surface }
    public var device: String { fields.device }
    /// The same for all events of one run.
    public var id: Int64 { Int64(fields.id) }
    /// Seconds on the monotonic clock.
    public var time: Double { fields.time }
    public var fingers: Int { fields.fingers }
    /// In the gesture's coordinate space.
    public var location: Point { shifted(fields.location) }
    public var global: Point { Point(fields.global) }
    /// The position as a share of the region's frame.
    public var unit: Point { Point(fields.unit) }

    /// Why it was cancelled.
    public var reason: String? { fields.reason }
    public var count: Int? { fields.count }
    public var isInside: Bool? { fields.isInside }
    public var tool: String? { fields.tool }
    public var pressure: Double? { fields.pressure }
    public var direction: SwipeDirection? { fields.direction.map(SwipeDirection.init) }
    public var startLocation: Point? { fields.startLocation.map(shifted) }
    public var translation: Size? { fields.translation.map(Size.init(vector:)) }
    public var velocity: Size? { fields.velocity.map(Size.init(vector:)) }
    public var predictedEndTranslation: Size? { fields.predictedEndTranslation.map(Size.init(vector:)) }
    public var scale: Double? { fields.scale }
    public var scaleVelocity: Double? { fields.scaleVelocity }
    public var angle: Angle? { fields.angle.map(Angle.degrees) }
    public var angularVelocity: Angle? { fields.angularVelocity.map(Angle.degrees) }

    private func shifted(_ point: SurfacePoint) -> Point {
        Point(x: point.x + shift.width, y: point.y + shift.height)
    }
}

public struct SwipeDirection: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    public static let left = SwipeDirection(rawValue: "left")
    public static let right = SwipeDirection(rawValue: "right")
    public static let up = SwipeDirection(rawValue: "up")
    public static let down = SwipeDirection(rawValue: "down")
    public static let upLeft = SwipeDirection(rawValue: "up_left")
    public static let upRight = SwipeDirection(rawValue: "up_right")
    public static let downLeft = SwipeDirection(rawValue: "down_left")
    public static let downRight = SwipeDirection(rawValue: "down_right")
}
