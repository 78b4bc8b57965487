import TouchValues

/// Says when each of a twin's frames is to be written, on the real clock.
///
/// libinput takes frames that come all at once for a jump, and ignores their motion. So unless the kernel lets frames
/// carry their own times, those that were read late are spread out again.
package struct FramePacer {
    /// A timer that is later than this has been held up, and the next frame must not follow at once.
    private static var timerSlack: Interval { .milliseconds(10) }

    /// The frames that are waiting.
    package let output = TwinOutput()
    package var isTouchpad = false

    private let keepsTimes: Bool
    /// When the last frame happened, and when it was written.
    private var lastHappened = Instant.zero, lastWritten = Instant.zero

    /// `keepsTimes` is whether the kernel does.
    package init(keepsTimes: Bool) { self.keepsTimes = keepsTimes }

    package var isEmpty: Bool { output.events.isEmpty }

    package var deadline: Instant {
        guard let time = output.events.first?.time else { return .never }
        guard !keepsTimes else { return time }
        let gap = time - lastHappened
        let limits = Thresholds.restLimits(onTouchpad: isTouchpad, isDown: true)
        // Late frames are written half as fast again as they happened, but a long rest must not become a tap.
        let shortened = Interval(nanoseconds: min(gap, Thresholds.playedStop).nanoseconds / 3 * 2)
        return max(time, lastWritten + (gap < limits.lowerBound ? shortened : min(gap, limits.upperBound)))
    }

    /// Hands over the frames that are due, one at a time.
    package mutating func take(until now: Instant, _ write: (ArraySlice<InputEvent>) -> Void) {
        while case let due = deadline, due <= now, let end = output.events.firstIndex(where: { $0.is(.report) }) {
            write(output.events[...end])
            lastHappened = output.events[end].time
            lastWritten = now - due > Self.timerSlack ? now : due
            output.events.removeFirst(end + 1)
        }
    }
}
