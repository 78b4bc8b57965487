import TouchValues

/// Puts into words what each contact hit, and why each gesture won or failed.
package final class Trace {
    private let metrics: SurfaceMetrics
    private let write: (Instant, String) -> Void
    /// The winner that the next failure is due to.
    private var winner: String?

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
        write(time, "contact \(number) may be a thumb that the sensor has split: only 'touch' hears of it for \(wait)")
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
            case .stuck: " (it was still for 'stuck_after')"
            case .overflow: " (the kernel dropped input)"
            case .deviceRemoved: " (the device was unplugged or inhibited, or the recording ended)"
            case .reload: " (its surface changed)"
            case .rival, .moved, .lifted, .fingers, .outside, .suspend, .disabled, .shutdown: ""
            }
        write(time, "contact \(number) cancelled: \(reason.rawValue)\(cause)")
    }

    func armed(_ run: Run, at time: Instant) {
        say(run.gesture, "armed with \(run.fingerCount.counting("finger"))", time)
    }

    func notArmed(_ gesture: Gesture, freeFingers: Int?, at time: Instant) {
        let range = gesture.spec.fingers
        let takes = range.count == 1 ? "\(range.lowerBound)" : "\(range.lowerBound) to \(range.upperBound)"
        let why = freeFingers.map { "\($0.counting("finger")) down, takes \(takes)" } ?? "a rival holds the contact"
        say(gesture, "not armed: \(why)", time)
    }

    func waiting(_ gesture: Gesture, for rival: Gesture, at time: Instant) {
        say(gesture, "waits for \(name(rival))", time)
    }

    func won(_ run: Run, at time: Instant) {
        let why =
            run.gesture.traits.measure == nil
            ? "held for \(milliseconds(time - run.armedAt))" : motion(of: run)
        say(run.gesture, "won: \(why)", time)
    }

    func ended(_ run: Run, at time: Instant) { say(run.gesture, "ended", time) }
    func delivered(_ gesture: Gesture, at time: Instant) { say(gesture, "won", time) }
    func blame(_ rival: Run) { winner = name(rival.gesture) }

    func counted(_ count: Int, for gesture: Gesture, at time: Instant) {
        guard let repetition = gesture.traits.repetition else { return }
        say(gesture, "has \(count) of \(repetition.count), and waits \(milliseconds(repetition.maxInterval))", time)
    }

    func tooFar(_ distance: Double, for gesture: Gesture, at time: Instant) {
        let limit = millimetres(gesture.traits.repetition?.maxSpread ?? 0)
        say(gesture, "starts over: landed \(millimetres(distance)) from the first, limit \(limit)", time)
    }

    func failed(_ run: Run, _ failure: FailureCause, at time: Instant) {
        let verb = run.stage == .holding ? "let go" : run.stage == .active ? "cancelled" : "failed"
        say(run.gesture, "\(verb): \(describe(failure, of: run))", time)
        winner = nil
    }

    private func describe(_ failure: FailureCause, of run: Run) -> String {
        switch failure {
        case .moved(let distance, let limit): "moved \(millimetres(distance)), limit \(millimetres(limit))"
        case .tooShort(let distance, let minimum):
            "lifted after \(millimetres(distance)), needs \(millimetres(minimum))"
        case .turnedTooLittle(let angle, let minimum): "lifted after \(angle.brief) degrees, needs \(minimum.brief)"
        case .tooSlow(let limit): "still down after the limit of \(milliseconds(limit))"
        case .liftedEarly(let time):
            "lifted after \(milliseconds(time)), needs \(milliseconds(run.deadline - run.armedAt))"
        case .tooManyFingers(let count, let limit): "\(count) fingers, limit \(limit)"
        case .madeWay: "made way for a gesture of more fingers"
        case .wrongWay(let direction): "went \(direction.rawValue)"
        case .notStraight(let distance, let path):
            "not straight: \(millimetres(distance)) along a path of \(millimetres(path))"
        case .doesNotFit: "a rival fits better: \(motion(of: run))"
        case .notLocated: "the pad does not locate these fingers"
        case .outside: "left the region"
        case .lost: winner.map { "lost to \($0)" } ?? "a gesture of another region won the contact"
        case .cancelled(let reason): reason.rawValue
        }
    }

    private func motion(of run: Run) -> String {
        let moved = "moved \(millimetres(run.motion.amount(of: .travel)))"
        guard run.fingerCount > 1 else { return moved }
        return "\(moved), spread \(millimetres(run.motion.spreadChange)), turned \(run.motion.angle.brief) degrees"
    }

    private func say(_ gesture: Gesture, _ text: String, _ time: Instant) { write(time, "  \(name(gesture)) \(text)") }
    private func name(_ gesture: Gesture) -> String { "\(gesture.label.region.quoted) \(gesture.spec.name.printable)" }
    private func millimetres(_ points: Double) -> String { "\((points / metrics.pointsPerMillimetre).brief) mm" }
    private func milliseconds(_ time: Interval) -> String { "\((time.seconds * 1000).brief) ms" }
}
