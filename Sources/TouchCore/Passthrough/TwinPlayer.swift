import TouchValues

/// One change for the twin, with the time at which it happened on the device.
struct TwinStep {
    enum Change {
        case land(TwinTouch)
        case move(TwinTouch)
        case lift
        case forward(InputEvent)
        /// The device has ended a frame, which may have changed only its summary or a hovering pen.
        case report
    }

    var time: Instant
    var change: Change
    /// The id of its `PassingContact`, or 0.
    var contact = 0
    var wasHeld = false

    var isMove: Bool { if case .move = change { true } else { false } }
}

/// Gives steps to the encoder in order: at once if they are live, and at their own pace if they were held.
final class TwinPlayer {
    let encoder: TwinEncoder
    private var steps: [TwinStep] = []
    private var last = (happened: Instant.zero, played: Instant.zero)

    init(_ encoder: TwinEncoder) { self.encoder = encoder }

    /// Whether what happens now is played now.
    func hasCaughtUp(at now: Instant) -> Bool {
        (steps.first?.time ?? now) == now && playTime(of: TwinStep(time: now, change: .report)) == now
    }

    var deadline: Instant { steps.first.map(playTime) ?? .never }

    private func playTime(of step: TwinStep) -> Instant {
        let gap = min(max(step.time - last.happened, .zero), Thresholds.longestPlayedRest)
        let wait = step.wasHeld ? gap : Interval(seconds: gap.seconds / Thresholds.catchUpSpeed)
        return last.played > last.happened ? max(step.time, last.played + wait) : step.time
    }

    func add(_ step: TwinStep) { steps.insert(step, at: steps.partitionPoint { $0.time > step.time }) }

    func play(until now: Instant, _ state: DeviceState) {
        while let first = steps.first, deadline <= now {
            var count = 0
            // A frame holds one step of each contact, and one of each key.
            while count < steps.count && steps[count].time == first.time && !repeatsEarlierStep(count) {
                encoder.take(steps[count])
                count += 1
            }
            steps.removeFirst(count)
            encoder.endFrame(at: now, live: steps.isEmpty && first.time == now ? state : nil)
            last = (first.time, now)
        }
    }

    /// Plays no more of these contacts, and takes them off the twin without a click.
    func cancel(at now: Instant, _ state: DeviceState, where isCancelled: (Int) -> Bool) {
        steps.removeAll { $0.contact != 0 && isCancelled($0.contact) }
        encoder.withdraw(at: now, state, where: isCancelled)
    }

    /// After lost input. A button that was waiting is not pressed, but one that is down has to be released.
    func cancelAll(at now: Instant, _ state: DeviceState) {
        cancel(at: now, state) { _ in true }
        guard !steps.isEmpty else { return }
        for step in steps { if case .forward(let event) = step.change, event.value == 0 { encoder.take(step) } }
        steps = []
        encoder.endFrame(at: now, live: nil)
    }

    private func repeatsEarlierStep(_ index: Int) -> Bool {
        steps[..<index].contains { earlier in
            if case .forward(let one) = earlier.change, case .forward(let other) = steps[index].change {
                return one.type == .key && other.type == .key && one.code == other.code
            }
            return earlier.contact != 0 && earlier.contact == steps[index].contact
        }
    }
}
