import TouchProtocol
import TouchValues

extension GestureEvent.Kind {
    /// Whether handlers hear nothing of it but its success.
    var hasOnlyAnEnd: Bool { self == .tap || self == .swipe }
}

/// What the router and the compositions ask of an event, and the events that they make up.
extension GestureEvent {
    var endsRun: Bool { phase == .ended || phase == .cancelled }

    /// Whether it says that its gesture has won. Some begin as soon as they are possible.
    var isRecognition: Bool { phase == .ended || (phase == .began && !kind.hasOnlyAnEnd && kind != .longPress) }

    var isDefeat: Bool { reason == "rival" }

    /// Whether it is a cancellation for another cause than that the fingers did something else.
    var isInterruption: Bool { phase == .cancelled && !["rival", "moved", "lifted", "fingers"].contains(reason) }

    /// The cancellation that would follow it if its input were lost.
    var interrupted: GestureEvent { cancelled(because: "disconnected") }

    func cancelled(because reason: String) -> GestureEvent {
        var event = self
        (event.fields.phase, event.fields.reason, event.startsRun) = (Phase.cancelled.rawValue, reason, false)
        return event
    }

    /// The same, with its locations measured from a point of the surface.
    func moved(to origin: Point) -> GestureEvent {
        let shift = Vector(x: global.x - origin.x - location.x, y: global.y - origin.y - location.y)
        // The same space, apart from the daemon's rounding.
        if abs(shift.x) < 0.02 && abs(shift.y) < 0.02 { return self }
        func shifted(_ point: SurfacePoint) -> SurfacePoint {
            SurfacePoint(x: ((point.x + shift.x) * 100).rounded() / 100, y: ((point.y + shift.y) * 100).rounded() / 100)
        }
        var event = self
        event.fields.location = shifted(fields.location)
        event.fields.startLocation = fields.startLocation.map(shifted)
        return event
    }
}
