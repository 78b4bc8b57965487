import TouchProtocol

// An option that is nil takes the region file's `defaults`, or else the daemon's.

public struct TapGesture: Gesture {
    public let body: AnyGesture<Void>

    public init(count: Int = 1, fingers: Int = 1) {
        body = SpatialTapGesture(count: count, fingers: fingers).map { _ in }
    }
}

/// A tap, with its location.
public struct SpatialTapGesture: Gesture {
    public struct Value: Hashable, Sendable {
        public let location: Point
    }

    public let body: AnyGesture<Value>

    public init(count: Int = 1, fingers: Int = 1, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .tap, ["count": JSON(count), "fingers": JSON(fingers)], space: coordinateSpace,
            accepts: { $0.count == count && $0.fingers == fingers }, value: { Value(location: $0.location) })
    }
}

/// Changes to true when the finger presses, and ends once it has done so for long enough.
public struct LongPressGesture: Gesture {
    public let body: AnyGesture<Bool>

    public init(minimumDuration: Double? = nil, maximumDistance: (any Distance)? = nil, fingers: Int = 1) {
        let options: JSON = [
            "min_duration": minimumDuration.map(JSON.init(seconds:)) ?? .null,
            "max_distance": maximumDistance.map(JSON.init(distance:)) ?? .null, "fingers": JSON(fingers),
        ]
        body = AnyGesture(.longPress, options, value: { _ in true })
    }
}

public enum Axis: String, Sendable {
    case horizontal, vertical
}

public struct DragGesture: Gesture {
    public struct Value: Hashable, Sendable {
        /// Seconds on the monotonic clock.
        public let time: Double
        public let location: Point
        public let startLocation: Point
        public let translation: Size
        /// In points per second.
        public let velocity: Size
        /// The location as a share of the region's frame, which is all that a slider needs.
        public let unitLocation: Point

        public var predictedEndTranslation: Size {
            Size(width: translation.width + velocity.width / 4, height: translation.height + velocity.height / 4)
        }

        public var predictedEndLocation: Point {
            Point(x: location.x + velocity.width / 4, y: location.y + velocity.height / 4)
        }
    }

    public let body: AnyGesture<Value>

    public init(
        minimumDistance: (any Distance)? = nil, coordinateSpace: CoordinateSpace = .local, axis: Axis? = nil,
        fingers: Int? = nil
    ) {
        let options: JSON = [
            "min_distance": minimumDistance.map(JSON.init(distance:)) ?? .null, "axis": JSON(axis?.rawValue),
            "fingers": fingers.map { JSON($0) } ?? .null,
        ]
        body = AnyGesture(
            .drag, options, space: coordinateSpace,
            value: {
                Value(
                    time: $0.time, location: $0.location, startLocation: $0.startLocation ?? $0.location,
                    translation: $0.translation ?? .zero, velocity: $0.velocity ?? .zero, unitLocation: $0.unit)
            })
    }
}

public struct MagnifyGesture: Gesture {
    public struct Value: Hashable, Sendable {
        public let magnification: Double
        /// Per second.
        public let velocity: Double
        public let location: Point
    }

    public let body: AnyGesture<Value>

    /// `minimumDistance` is how much the fingers' spread must change.
    public init(minimumDistance: (any Distance)? = nil, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .pinch, ["min_distance": minimumDistance.map(JSON.init(distance:)) ?? .null], space: coordinateSpace,
            value: { Value(magnification: $0.scale ?? 1, velocity: $0.scaleVelocity ?? 0, location: $0.location) })
    }
}

public struct RotateGesture: Gesture {
    public struct Value: Hashable, Sendable {
        public let rotation: Angle
        /// Per second.
        public let velocity: Angle
        public let location: Point
    }

    public let body: AnyGesture<Value>

    public init(minimumAngleDelta: Angle? = nil, coordinateSpace: CoordinateSpace = .local) {
        body = AnyGesture(
            .rotate, ["min_angle": minimumAngleDelta.map { JSON($0.degrees) } ?? .null], space: coordinateSpace,
            value: { Value(rotation: $0.angle ?? .zero, velocity: $0.angularVelocity ?? .zero, location: $0.location) })
    }
}

public struct SwipeGesture: Gesture {
    public struct Value: Hashable, Sendable {
        public let direction: SwipeDirection
        public let startLocation: Point
        public let translation: Size
        public let velocity: Size
    }

    public let body: AnyGesture<Value>

    /// With no direction, any of the four.
    public init(
        _ directions: SwipeDirection..., fingers: Int = 1, minimumDistance: (any Distance)? = nil,
        coordinateSpace: CoordinateSpace = .local
    ) {
        let options: JSON = [
            "direction": directions.isEmpty ? .null : JSON(directions.map(\.rawValue)), "fingers": JSON(fingers),
            "min_distance": minimumDistance.map(JSON.init(distance:)) ?? .null,
        ]
        body = AnyGesture(
            .swipe, options, space: coordinateSpace,
            accepts: { $0.fingers == fingers && (directions.isEmpty || $0.direction.map(directions.contains) == true) },
            value: {
                Value(
                    direction: $0.direction ?? .right, startLocation: $0.startLocation ?? $0.location,
                    translation: $0.translation ?? .zero, velocity: $0.velocity ?? .zero)
            })
    }
}
