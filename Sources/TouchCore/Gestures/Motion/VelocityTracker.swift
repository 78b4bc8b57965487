import TouchValues

/// The rate of change of a value, over the window that leads up to its last change.
struct VelocityTracker {
    private struct Sample {
        var time = Instant.zero
        var value = Vector.zero
    }

    /// With samples this far apart at least, the ring always covers the window.
    private static var spacing: Interval { .milliseconds(2) }
    private static var capacity: Int { 64 }

    /// It grows as samples come, since most runs fail after a few.
    private var ring: [Sample] = []
    private var newest = -1
    private var count = 0

    mutating func reset() { (newest, count) = (-1, 0) }

    mutating func add(_ value: Vector, at time: Instant) {
        if count > 0 && sample(0).value == value { return }
        if count < 3 || sample(0).time - sample(1).time >= Self.spacing {
            newest = (newest + 1) & (Self.capacity - 1)
            count = min(count + 1, Self.capacity)
            if newest == ring.count { ring.append(Sample()) }
        }
        ring[newest] = Sample(time: time, value: value)
    }

    /// Per second. A last step of `reversal` or more against the average makes it zero.
    func value(at time: Instant, reversal: Double) -> Vector {
        guard count > 1 else { return .zero }
        let last = sample(0)
        guard time - last.time < Thresholds.restTime else { return .zero }
        var age = 1
        while age < count - 1 && last.time - sample(age).time < Thresholds.velocityWindow { age += 1 }

        var first = sample(age)
        let excess = (last.time - first.time).seconds - Thresholds.velocityWindow.seconds
        let gap = sample(age - 1).time - first.time
        // Across a long silence the finger stood still; across a short one it was on its way.
        if excess > 0 && gap <= Thresholds.velocityWindow {
            first.value = first.value + (sample(age - 1).value - first.value) * (excess / gap.seconds)
        }
        let duration = min(last.time - first.time, Thresholds.velocityWindow).seconds
        guard duration > 0 else { return .zero }
        let velocity = (last.value - first.value) * (1 / duration)

        var back = 1
        while back < age && (last.value - sample(back).value).length < reversal { back += 1 }
        let latest = last.value - sample(back).value
        func unlessReversed(_ rate: Double, _ step: Double) -> Double {
            rate * step < 0 && abs(step) >= reversal ? 0 : rate
        }
        guard velocity.dot(latest) >= 0 else { return .zero }
        return Vector(x: unlessReversed(velocity.x, latest.x), y: unlessReversed(velocity.y, latest.y))
    }

    private func sample(_ age: Int) -> Sample { ring[(newest &- age) & (Self.capacity - 1)] }
}
