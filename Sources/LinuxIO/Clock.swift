import Glibc
import TouchGeometry

package enum Clock {
    /// `CLOCK_MONOTONIC`, which input events are timed on.
    package static var now: Instant { Instant(nanoseconds: read(CLOCK_MONOTONIC)) }

    package static func sleep(_ interval: Interval) {
        var time = timespec(Instant.zero + interval)
        nanosleep(&time, nil)
    }

    fileprivate static func read(_ clock: clockid_t) -> Int64 {
        var time = timespec()
        clock_gettime(clock, &time)
        return Int64(time.tv_sec) &* 1_000_000_000 &+ Int64(time.tv_nsec)
    }
}

/// Notices that the machine has slept: the monotonic clock stops meanwhile, and the boot clock does not.
package struct SuspendDetector {
    private var wallOffset = Self.wallOffset
    private var timeAsleep = Self.timeAsleep

    package init() {}

    /// Cheap enough for every frame. The coarse clocks never need a system call, and only a jump in them is looked into.
    package mutating func hasResumed() -> Bool {
        let offset = Self.wallOffset
        guard abs(offset &- wallOffset) > Self.noise else { return false }
        let asleep = Self.timeAsleep
        defer { (wallOffset, timeAsleep) = (offset, asleep) }
        return asleep &- timeAsleep > Self.noise
    }

    /// In nanoseconds: more than a tick of the coarse clocks.
    private static var noise: Int64 { 50_000_000 }
    private static var wallOffset: Int64 { Clock.read(CLOCK_REALTIME_COARSE) &- Clock.read(CLOCK_MONOTONIC_COARSE) }
    /// In this order, a pause between the two readings makes it smaller, and never looks like sleep.
    private static var timeAsleep: Int64 { Clock.read(CLOCK_BOOTTIME) &- Clock.read(CLOCK_MONOTONIC) }
}

extension timespec {
    init(_ time: Instant) {
        let (seconds, nanoseconds) = max(time.nanoseconds, 1).quotientAndRemainder(dividingBy: 1_000_000_000)
        self.init(tv_sec: .init(clamping: seconds), tv_nsec: .init(nanoseconds))
    }
}
