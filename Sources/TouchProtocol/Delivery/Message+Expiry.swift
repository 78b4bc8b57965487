import TouchValues

/// Late input. A person who presses a dead-looking button three times does not want three starts a minute later.
extension Message {
    package static var defaultMaxAge: Interval { .milliseconds(5000) }
    /// A machine must not jog after the finger has gone.
    private static var repeatLifetime: Interval { .milliseconds(500) }

    /// After this it is too old to act on. `began`, `cancelled` and the lines about state never are.
    package func expiry(maxAge: Interval) -> Instant {
        guard case .gesture(let event) = content, mayExpire, let happenedAt else { return .never }
        switch Phase(rawValue: event.phase) {
        case .changed: return happenedAt + (isRepeat ? Self.repeatLifetime : maxAge)
        case .ended: return happenedAt + maxAge
        case .began, .cancelled, nil: return .never
        }
    }

    /// Whether it is the end of a scroll, a slider or a dial, which says where that control now stands.
    package var isFinalPosition: Bool {
        endedType.map { [.scroll, .slider, .dial].contains(GestureType(rawValue: $0)) } ?? false
    }

    /// The cancellation that it becomes once it has expired, if it ends a run that a program has seen begin.
    package var lateCancellation: Message? {
        guard let type = endedType, !isFinalPosition else { return nil }
        return GestureType(rawValue: type)?.isSingleEvent == true && !followsBegan ? nil : cancelled(because: "expired")
    }

    var isRepeat: Bool {
        if case .gesture(let event) = content {
            event.phase == Phase.changed.rawValue && event.repeats ?? 0 > 0
        } else {
            false
        }
    }

    private var endedType: String? {
        if case .gesture(let event) = content, event.phase == Phase.ended.rawValue { event.type } else { nil }
    }

    /// The event that would cancel this gesture event's run.
    package func cancelled(because reason: String) -> Message? {
        let replaced = ["phase", "reason", "predicted_end_translation"]
        let kept = (fields.entries ?? []).filter { !replaced.contains($0.key) }
        let json = JSON(.map(kept), at: .start) + ["phase": JSON(Phase.cancelled.rawValue), "reason": JSON(reason)]
        return Message(line: Array(json.encoded.utf8))
    }

    /// What the log says when it has expired. This leaves out the region, which may be a key of a PIN pad.
    package func expiryWarning(at now: Instant) -> String {
        let (type, age) = (fields["type"]?.string ?? "", (now - (happenedAt ?? now)).seconds)
        return "a \(type.printable) event is \(age.brief) s old, which is too late to act on it"
    }
}
