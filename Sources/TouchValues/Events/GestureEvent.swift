package enum GestureType: String, CaseIterable, Sendable {
    case touch, tap, drag, swipe, pinch, rotate, press, slider, dial, scroll
    case longPress = "long_press"

    /// Whether a run is a single `ended`, with no `began` before it, unless the gesture has `announce`.
    package var isSingleEvent: Bool {
        switch self {
        case .tap, .swipe: true
        case .touch, .longPress, .drag, .pinch, .rotate, .press, .slider, .dial, .scroll: false
        }
    }
}

package enum Phase: String, CaseIterable, Sendable {
    case began, changed, ended, cancelled

    // In another module, `==` goes through a witness table, at 25 instructions.
    package var isChange: Bool { if case .changed = self { true } else { false } }
    package var isSuccess: Bool { if case .ended = self { true } else { false } }
}

package enum Tool: String, CaseIterable, Sendable {
    case finger, pen
}

/// Why a contact or a gesture was cancelled.
package enum CancelReason: String, CaseIterable, Sendable {
    case rival, moved, lifted, fingers, outside, palm, replaced, stuck, overflow, suspend, reload, disabled, shutdown
    case locked
    case deviceRemoved = "device_removed"
}

package enum Direction: String, CaseIterable, Sendable {
    // Clockwise, an eighth of a turn apart.
    case right
    case downRight = "down_right"
    case down
    case downLeft = "down_left"
    case left
    case upLeft = "up_left"
    case up
    case upRight = "up_right"
}

/// The `direction` of a pinch or a rotation.
package enum TwistDirection: String, CaseIterable, Sendable {
    case `in`, out, clockwise, counterclockwise

    package init(scale: Double) { self = scale < 1 ? .in : .out }
    package init(angle: Double) { self = angle < 0 ? .counterclockwise : .clockwise }
}

/// One step of one run of a gesture.
package struct GestureEvent {
    /// The fields that only some types have. Locations are in the gesture's space.
    package enum Details: Equatable {
        case touch(isInside: Bool, tool: Tool, pressure: Double?)
        case tap(count: Int)
        case longPress
        case drag(start: Vector, translation: Vector, velocity: Vector, predictedEnd: Vector)
        case swipe(Direction, start: Vector, translation: Vector, velocity: Vector)
        case pinch(scale: Double, velocity: Double)
        case rotate(angle: Double, velocity: Double)
        case press(isInside: Bool, repeats: Int)
        case slider(value: Double)
        case dial(angle: Double, velocity: Double, steps: Int?, value: Double?)
        case scroll(offset: Vector, velocity: Vector)
    }

    package var phase: Phase
    package var reason: CancelReason?
    package var id: Int64
    package var time: Instant
    package var fingers: Int
    package var location: Vector
    package var global: SurfacePoint
    package var unit: UnitPoint
    package var details: Details

    package init(
        phase: Phase, reason: CancelReason?, id: Int64, time: Instant, fingers: Int, location: Vector,
        global: SurfacePoint, unit: UnitPoint, details: Details
    ) {
        self.phase = phase
        self.reason = reason
        self.id = id
        self.time = time
        self.fingers = fingers
        self.location = location
        self.global = global
        self.unit = unit
        self.details = details
    }

    /// The value of a control that has one.
    package var value: Double? {
        switch details {
        case .slider(let value): value
        case .dial(_, _, _, let value): value
        default: nil
        }
    }

    package func startsRun(of label: GestureLabel) -> Bool { phase == .began || label.isSingleEvent }

    package var endsRun: Bool { phase == .ended || phase == .cancelled }
}
