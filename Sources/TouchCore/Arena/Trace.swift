import TouchValues

/// Puts into words what each contact hit, and why each gesture won or failed.
package final class Trace {
    private let metrics: SurfaceMetrics
    private let write: (Instant, String) -> Void
    /// The claims whose wait has been explained.
    private var waiting: Set<ObjectIdentifier> = []

    package init(metrics: SurfaceMetrics, write: @escaping (Instant, String) -> Void) {
        self.metrics = metrics
        self.write = write
    }

    package func note(_ text: String, at time: Instant) { write(time, text) }

    package func landed(_ number: Int, _ contact: Contact, in layout: Layout, at time: Instant) {
        let point = contact.position
        write(time, "contact \(number) landed at \(point.x.brief),\(point.y.brief): \(layout.explainHit(at: point))")
        if contact.isEstimated {
            write(
                time,
                "contact \(number) cannot tap or press by itself: the recording has not given both of its coordinates")
        }
    }

    func mayBeSplitThumb(_ number: Int, at time: Instant) {
        let wait = milliseconds(Thresholds.splitThumbTime)
        write(
            time,
            "contact \(number) may be a thumb that the sensor has split: only 'touch' and simultaneous presses hear of it for \(wait)"
        )
    }

    func lifted(_ numbers: ContactSet, unconfirmed: ContactSet, at time: Instant) {
        for number in numbers {
            let note = unconfirmed.contains(number) ? ", and is left out as part of a split thumb" : ""
            write(time, "contact \(number) lifted\(note)")
        }
    }

    package func cancelled(_ number: Int, because reason: CancelReason, at time: Instant) {
        let cause =
            switch reason {
            case .palm: " (by the device's word, by 'palm_size' or by 'pen_priority')"
            case .replaced: " (another touch took its place with no lift between)"
            case .stuck: " (it was still for 'stuck_after', and is no finger from now on)"
            case .overflow: " (the kernel dropped input)"
            case .deviceRemoved: " (the device was unplugged or inhibited, or the recording ended)"
            case .reload: " (its surface changed)"
            case .rival, .moved, .lifted, .fingers, .outside, .suspend, .disabled, .locked, .shutdown: ""
            }
        write(time, "contact \(number) cancelled: \(reason.rawValue)\(cause)")
    }

    func decided(_ contact: PassingContact, _ fate: StaticString, at time: Instant) {
        let wait =
            "was held \(milliseconds(time - contact.landedAt))\(contact.heldFor.map { " for \(name($0))" } ?? "")"
        write(time, "contact \(contact.number) \(time > contact.landedAt ? wait : "was not held"), and \(fate)")
    }

    func armed(_ run: Run, at time: Instant) {
        waiting.remove(ObjectIdentifier(run))
        say(run.gesture, "armed with \(run.contacts.count.counting("finger"))", time)
    }

    func notArmed(_ gesture: Gesture, freeFingers: Int?, at time: Instant) {
        let range = gesture.spec.fingers
        let takes = range.count == 1 ? "\(range.lowerBound)" : "\(range.lowerBound) to \(range.upperBound)"
        let why = freeFingers.map { "\($0.counting("finger")) down, takes \(takes)" } ?? "a rival holds the contact"
        say(gesture, "not armed: \(why)", time)
    }

    func waiting(_ run: Run, for rival: Run, at time: Instant) {
        if waiting.insert(ObjectIdentifier(run)).inserted { say(run.gesture, "waits for \(name(rival.gesture))", time) }
    }

    func awaitsPress(_ run: Run, at time: Instant) {
        say(run.gesture, "waits \(milliseconds(run.deadline - time)) for its next press", time)
    }

    func won(_ run: Run, at time: Instant) {
        let reason = run.claim?.reason.text(metrics) ?? ""
        say(run.gesture, reason.isEmpty ? "won" : "won: \(reason)", time)
    }

    func ended(_ run: Run, at time: Instant) { say(run.gesture, "ended", time) }

    func failed(_ run: Run, _ reason: CancelReason, _ phrase: Phrase?, lostTo winner: Run?, at time: Instant) {
        let verb = run.stage == .holding ? "let go" : run.stage == .active ? "cancelled" : "failed"
        let cause = winner.map { "lost to \(name($0.gesture))" } ?? phrase?.text(metrics) ?? reason.rawValue
        say(run.gesture, "\(verb): \(cause)", time)
    }

    private func say(_ gesture: Gesture, _ text: String, _ time: Instant) { write(time, "  \(name(gesture)) \(text)") }
    private func name(_ gesture: Gesture) -> String { "\(gesture.label.region.quoted) \(gesture.spec.name.printable)" }
    private func milliseconds(_ time: Interval) -> String { "\((time.seconds * 1000).brief) ms" }
}
