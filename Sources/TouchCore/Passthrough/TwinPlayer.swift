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
    var isLift: Bool { if case .lift = change { true } else { false } }
    var changesCount: Bool {
        switch change {
        case .land, .lift: true
        case .move, .forward, .report: false
        }
    }
    var key: Key? { if case .forward(let event) = change, event.type == .key { Key(event.code) } else { nil } }
}

/// Gives steps to the encoder in order: at once if they are live, and at their own pace if they were held.
final class TwinPlayer {
    let encoder: TwinEncoder
    private var steps: [TwinStep] = []
    private var last = (happened: Instant.zero, played: Instant.zero)
    /// The last landing or lift, from which the desktop times taps, long presses and double taps.
    private var restStart = (happened: Instant.zero, played: Instant.zero)

    init(_ encoder: TwinEncoder) { self.encoder = encoder }

    /// Whether what happens now is played now.
    func hasCaughtUp(at now: Instant) -> Bool {
        (steps.first?.time ?? now) == now && playTime(of: TwinStep(time: now, change: .report)) == now
    }

    var deadline: Instant { steps.first.map(playTime) ?? .never }

    private func playTime(of step: TwinStep) -> Instant {
        guard last.played > last.happened else { return step.time }
        let isMoving = encoder.hasTravelled
        let gap = min(
            max(step.time - last.happened, .zero), isMoving ? Thresholds.playedStop : longestRest(before: step))
        let wait = step.wasHeld ? gap : Interval(seconds: gap.seconds / Thresholds.catchUpSpeed)
        return max(step.time, last.played + wait, isMoving ? .zero : restEnd(before: step))
    }

    private func longestRest(before step: TwinStep) -> Interval {
        let endsTap =
            step.wasHeld && !encoder.model.isTouchpad && steps.prefix { $0.time == step.time }.contains(where: \.isLift)
        return endsTap ? Thresholds.playedTap : Thresholds.playedRest
    }

    /// Until when the twin has to rest, so that the desktop does not take a long rest for a short one.
    private func restEnd(before step: TwinStep) -> Instant {
        let limits = Thresholds.restLimits(onTouchpad: encoder.model.isTouchpad, isDown: !encoder.contacts.isEmpty)
        let rest = step.time - restStart.happened
        return rest < limits.lowerBound ? .zero : restStart.played + min(rest, limits.upperBound)
    }

    func add(_ step: TwinStep) {
        guard let last = steps.last?.time, last > step.time else { return steps.append(step) }
        steps.insert(step, at: steps.partitionPoint { $0.time > step.time })
    }

    func play(until now: Instant, _ state: DeviceState) {
        while let time = steps.first?.time, deadline <= now {
            var count = 0
            // A frame holds one step of each contact, and one of each key.
            while count < steps.count && steps[count].time == time && !repeatsEarlierStep(count) {
                encoder.take(steps[count])
                if steps[count].changesCount { restStart = (time, now) }
                count += 1
            }
            steps.removeFirst(count)
            encoder.endFrame(at: now, state, isLive: steps.isEmpty && time == now)
            last = (time, now)
        }
    }

    /// Plays no more of these contacts, and takes them off the twin without a click.
    func cancel(at now: Instant, _ state: DeviceState, where isCancelled: (Int) -> Bool) {
        steps.removeAll { $0.contact != 0 && isCancelled($0.contact) }
        guard let lift = encoder.end(where: isCancelled, restingSince: restStart.played, at: now, state) else { return }
        last = (min(now, steps.first?.time ?? now), lift)
        restStart = (lift, lift)
    }

    /// After lost input. A button that was waiting is not pressed, but one that is down has to be released.
    func cancelAll(at now: Instant, _ state: DeviceState) {
        cancel(at: now, state) { _ in true }
        guard !steps.isEmpty else { return }
        for step in steps { if case .forward(let event) = step.change, event.value == 0 { encoder.take(step) } }
        steps = []
        encoder.endFrame(at: now, state, isLive: false)
    }

    private func repeatsEarlierStep(_ index: Int) -> Bool {
        let contact = steps[index].contact
        if contact != 0 { return (0..<index).contains { steps[$0].contact == contact } }
        guard let key = steps[index].key else { return false }
        return (0..<index).contains { steps[$0].key == key }
    }
}
