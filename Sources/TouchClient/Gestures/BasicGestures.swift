import TouchProtocol

// An option that is nil takes the region file's `defaults`, or else the daemon's.

/// A number of fingers, or a range of them such as `2...3`.
public protocol FingerCount: Sendable {
    /// The fewest and the most.
    var fingerRange: ClosedRange<Int> { get }
}

extension Int: FingerCount {
    /// Just this many.
    public var fingerRange: ClosedRange<Int> { self...self }
}

extension ClosedRange<Int>: FingerCount {
    /// The range itself.
    public var fingerRange: ClosedRange<Int> { self }
}

extension FingerCount {
    fileprivate var json: JSON { [JSON(fingerRange.lowerBound), JSON(fingerRange.upperBound)] }
}

/// One or more taps. It ends at the last lift, or once a rival with a higher count has failed, and never changes.
public struct TapGesture: Gesture {
    /// The daemon's `tap`.
    public let body: AnyGesture<Void>

    /// Takes `count` taps in a row, each of this many fingers.
    public init(count: Int = 1, fingers: any FingerCount = 1) {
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
    public init(count: Int = 1, fingers: any FingerCount = 1, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .tap, ["count": JSON(count), "fingers": fingers.json], space: coordinateSpace,
            taps: Dictionary(uniqueKeysWithValues: fingers.fingerRange.clamped(to: 1...64).map { ($0, count) }),
            accepts: { $0.count == count && fingers.fingerRange.contains($0.fingers) },
            value: { event, _ in Value(location: event.location) })
    }
}

/// Changes to true when the finger lands. It then ends, with the finger still down, or is cancelled.
public struct LongPressGesture: Gesture {
    /// The daemon's `long_press`.
    public let body: AnyGesture<Bool>

    /// The fingers have to stay for `minimumDuration` seconds (0.5) within `maximumDistance` (3 mm).
    public init(minimumDuration: Double? = nil, maximumDistance: (any Distance)? = nil, fingers: any FingerCount = 1) {
        let options: JSON = [
            "min_duration": minimumDuration.map(JSON.init(seconds:)) ?? .null,
            "max_distance": JSON(distance: maximumDistance), "fingers": fingers.json,
        ]
        body = AnyGesture(.longPress, options, value: { _, _ in true })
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
        fingers: (any FingerCount)? = nil
    ) {
        let options: JSON = [
            "min_distance": JSON(distance: minimumDistance), "axis": JSON(axis?.rawValue),
            "fingers": fingers?.json ?? .null,
        ]
        body = AnyGesture(
            .drag, options, space: coordinateSpace, winsOnLanding: minimumDistance?.length.amount == 0,
            value: { event, _ in
                Value(
                    time: event.time, location: event.location, startLocation: event.startLocation ?? event.location,
                    translation: event.translation ?? .zero, velocity: event.velocity ?? .zero, unitLocation: event.unit
                )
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
        /// Where that was when the gesture began.
        public let startLocation: Point
        /// That start, as a share of the region's frame.
        public let startAnchor: UnitPoint
    }

    /// The daemon's `pinch`.
    public let body: AnyGesture<Value>

    /// `minimumDistance` (3 mm) is how much the fingers' spread must change.
    public init(
        minimumDistance: (any Distance)? = nil, coordinateSpace: CoordinateSpace = .local,
        fingers: (any FingerCount)? = nil
    ) {
        body = AnyGesture(
            .pinch, ["min_distance": JSON(distance: minimumDistance), "fingers": fingers?.json ?? .null],
            space: coordinateSpace,
            value: {
                Value(
                    magnification: $0.scale ?? 1, velocity: $0.scaleVelocity ?? 0, location: $0.location,
                    startLocation: $1.location, startAnchor: UnitPoint(x: $1.unit.x, y: $1.unit.y))
            })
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
        /// Where that was when the gesture began.
        public let startLocation: Point
        /// That start, as a share of the region's frame.
        public let startAnchor: UnitPoint
    }

    /// The daemon's `rotate`.
    public let body: AnyGesture<Value>

    /// It begins after `minimumAngleDelta` (10 degrees).
    public init(
        minimumAngleDelta: Angle? = nil, coordinateSpace: CoordinateSpace = .local, fingers: (any FingerCount)? = nil
    ) {
        body = AnyGesture(
            .rotate, ["min_angle": JSON(number: minimumAngleDelta?.degrees), "fingers": fingers?.json ?? .null],
            space: coordinateSpace,
            value: {
                Value(
                    rotation: $0.angle ?? .zero, velocity: $0.angularVelocity ?? .zero, location: $0.location,
                    startLocation: $1.location, startAnchor: UnitPoint(x: $1.unit.x, y: $1.unit.y))
            })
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
        _ directions: SwipeDirection..., fingers: any FingerCount = 1, minimumDistance: (any Distance)? = nil,
        coordinateSpace: CoordinateSpace = .local
    ) {
        let options: JSON = [
            "direction": directions.isEmpty ? .null : JSON(directions.map(\.rawValue)), "fingers": fingers.json,
            "min_distance": JSON(distance: minimumDistance),
        ]
        body = AnyGesture(
            .swipe, options, space: coordinateSpace,
            accepts: { event in
                let mayFit = directions.isEmpty || event.phase != .ended
                return fingers.fingerRange.contains(event.fingers)
                    && (mayFit || event.direction.map(directions.contains) == true)
            },
            value: { event, _ in
                Value(
                    direction: event.direction ?? .right, startLocation: event.startLocation ?? event.location,
                    translation: event.translation ?? .zero, velocity: event.velocity ?? .zero)
            })
    }
}
