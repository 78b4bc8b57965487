import TouchProtocol

// An option that is nil takes the region file's `defaults`, or else the daemon's.

/// One or more taps. It ends at the last lift, or once a rival with a higher count has failed, and never changes.
public struct TapGesture: Gesture {
    /// The daemon's `tap`.
    public let body: AnyGesture<Void>

    /// Takes `count` taps in a row, each of this many fingers.
    public init(count: Int = 1, fingers: Int = 1) {
        body = SpatialTapGesture(count: count, fingers: fingers).map { _ in }
    }
}

/// A `TapGesture` that has a location.
public struct SpatialTapGesture: Gesture {
    /// What a tap ends with.
    public struct Value: Hashable, Sendable {
        /// Where the first tap landed.
        public let location: Point
    }

    /// The daemon's `tap`.
    public let body: AnyGesture<Value>

    /// Takes `count` taps in a row, each of this many fingers.
    public init(count: Int = 1, fingers: Int = 1, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .tap, ["count": JSON(count), "fingers": JSON(fingers)], space: coordinateSpace, taps: [fingers: count],
            accepts: { $0.count == count && $0.fingers == fingers }, value: { Value(location: $0.location) })
    }
}

/// Changes to true when the finger lands. It then ends, with the finger still down, or is cancelled.
public struct LongPressGesture: Gesture {
    /// The daemon's `long_press`.
    public let body: AnyGesture<Bool>

    /// The fingers have to stay for `minimumDuration` seconds (0.5) within `maximumDistance` (3 mm).
    public init(minimumDuration: Double? = nil, maximumDistance: (any Distance)? = nil, fingers: Int = 1) {
        let options: JSON = [
            "min_duration": minimumDuration.map(JSON.init(seconds:)) ?? .null,
            "max_distance": JSON(distance: maximumDistance), "fingers": JSON(fingers),
        ]
        body = AnyGesture(.longPress, options, value: { _ in true })
    }
}

/// Changes once the finger has moved far enough, and at each move after that. It ends at the lift, or is cancelled.
public struct DragGesture: Gesture {
    /// The state of a drag.
    public struct Value: Hashable, Sendable {
        /// Seconds on the monotonic clock.
        public let time: Double
        /// Where the finger is.
        public let location: Point
        /// Where it landed.
        public let startLocation: Point
        /// From `startLocation` to `location`.
        public let translation: Size
        /// In points per second.
        public let velocity: Size
        /// The location as a share of the region's frame.
        public let unitLocation: Point

        /// The translation after another quarter of a second at this velocity.
        public var predictedEndTranslation: Size {
            Size(width: translation.width + velocity.width / 4, height: translation.height + velocity.height / 4)
        }

        /// The location after another quarter of a second at this velocity.
        public var predictedEndLocation: Point {
            Point(x: location.x + velocity.width / 4, y: location.y + velocity.height / 4)
        }
    }

    /// The daemon's `drag`.
    public let body: AnyGesture<Value>

    /// It begins after `minimumDistance` (2.5 mm), or with 0 on landing. With an `axis`, it has to start along that.
    public init(
        minimumDistance: (any Distance)? = nil, coordinateSpace: CoordinateSpace = .local, axis: Axis? = nil,
        fingers: Int? = nil
    ) {
        let options: JSON = [
            "min_distance": JSON(distance: minimumDistance), "axis": JSON(axis?.rawValue),
            "fingers": fingers.map { JSON($0) } ?? .null,
        ]
        body = AnyGesture(
            .drag, options, space: coordinateSpace, winsOnLanding: minimumDistance?.length.amount == 0,
            value: {
                Value(
                    time: $0.time, location: $0.location, startLocation: $0.startLocation ?? $0.location,
                    translation: $0.translation ?? .zero, velocity: $0.velocity ?? .zero, unitLocation: $0.unit)
            })
    }
}

/// Changes as two fingers pinch or spread. It ends at the first lift, or is cancelled.
public struct MagnifyGesture: Gesture {
    /// The state of a pinch.
    public struct Value: Hashable, Sendable {
        /// The fingers' spread, over what it was when they landed.
        public let magnification: Double
        /// Per second.
        public let velocity: Double
        /// Midway between the fingers.
        public let location: Point
    }

    /// The daemon's `pinch`.
    public let body: AnyGesture<Value>

    /// `minimumDistance` (3 mm) is how much the fingers' spread must change.
    public init(minimumDistance: (any Distance)? = nil, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .pinch, ["min_distance": JSON(distance: minimumDistance)], space: coordinateSpace,
            value: { Value(magnification: $0.scale ?? 1, velocity: $0.scaleVelocity ?? 0, location: $0.location) })
    }
}

/// Changes as two fingers turn. It ends at the first lift, or is cancelled.
public struct RotateGesture: Gesture {
    /// The state of a rotation.
    public struct Value: Hashable, Sendable {
        /// Since the fingers landed. It may exceed a full turn.
        public let rotation: Angle
        /// Per second.
        public let velocity: Angle
        /// Midway between the fingers.
        public let location: Point
    }

    /// The daemon's `rotate`.
    public let body: AnyGesture<Value>

    /// It begins after `minimumAngleDelta` (10 degrees).
    public init(minimumAngleDelta: Angle? = nil, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .rotate, ["min_angle": JSON(number: minimumAngleDelta?.degrees)], space: coordinateSpace,
            value: { Value(rotation: $0.angle ?? .zero, velocity: $0.angularVelocity ?? .zero, location: $0.location) })
    }
}

/// A straight stroke. It ends at the first lift, and never changes.
public struct SwipeGesture: Gesture {
    /// What a swipe ends with.
    public struct Value: Hashable, Sendable {
        /// The nearest of four directions, or of eight if a diagonal was asked for.
        public let direction: SwipeDirection
        /// Where the fingers landed.
        public let startLocation: Point
        /// From there to the lift.
        public let translation: Size
        /// At the lift, in points per second.
        public let velocity: Size
    }

    /// The daemon's `swipe`.
    public let body: AnyGesture<Value>

    /// With no direction, it takes any of the four. The stroke has to cover `minimumDistance` (10 mm).
    public init(
        _ directions: SwipeDirection..., fingers: Int = 1, minimumDistance: (any Distance)? = nil,
        coordinateSpace: CoordinateSpace = .local
    ) {
        let options: JSON = [
            "direction": directions.isEmpty ? .null : JSON(directions.map(\.rawValue)), "fingers": JSON(fingers),
            "min_distance": JSON(distance: minimumDistance),
        ]
        body = AnyGesture(
            .swipe, options, space: coordinateSpace,
            accepts: { event in
                let mayFit = directions.isEmpty || event.phase != .ended
                return event.fingers == fingers && (mayFit || event.direction.map(directions.contains) == true)
            },
            value: {
                Value(
                    direction: $0.direction ?? .right, startLocation: $0.startLocation ?? $0.location,
                    translation: $0.translation ?? .zero, velocity: $0.velocity ?? .zero)
            })
    }
}
