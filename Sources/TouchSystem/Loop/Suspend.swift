import CLinux
import Glibc
import TouchValues

/// Notices that the machine has slept: the monotonic clock stops meanwhile, and the boot clock does not.
package struct SuspendDetector {
    private var wallOffset = Self.wallOffset
    private var timeAsleep = Self.timeAsleep

    package init() {}

    /// Cheap enough for every frame. The coarse clock never needs a system call, and only a jump in it is looked into.
    /// `time` is from the monotonic clock. If it is not recent, this only takes longer.
    package mutating func hasResumed(near time: Instant) -> Bool {
        let jump = Clock.read(CLOCK_REALTIME_COARSE) &- time.nanoseconds &- wallOffset
        guard jump.magnitude > Self.noise else { return false }
        let (offset, asleep) = (Self.wallOffset, Self.timeAsleep)
        defer { (wallOffset, timeAsleep) = (offset, asleep) }
        return asleep &- timeAsleep > Self.noise
    }

    /// In nanoseconds: more than a tick of the coarse clocks.
    private static var noise: Int64 { 50_000_000 }
    private static var wallOffset: Int64 { Clock.read(CLOCK_REALTIME_COARSE) &- Clock.read(CLOCK_MONOTONIC_COARSE) }
    /// In this order, a pause between the two readings makes it smaller, and never looks like sleep.
    private static var timeAsleep: Int64 { Clock.read(CLOCK_BOOTTIME) &- Clock.read(CLOCK_MONOTONIC) }
}

/// Calls back when the wall clock jumps, which it does on resuming from suspend.
package final class ClockJumpWatcher {
    private let descriptor: Descriptor
    private var watch: EventLoop.Watch?

    package init(on loop: EventLoop, _ action: @escaping () -> Void) throws(SystemError) {
        descriptor = Descriptor(try systemCall { timerfd_create(CLOCK_REALTIME, Int32(TFD_NONBLOCK | TFD_CLOEXEC)) })
        watch = try loop.watch(descriptor) { [unowned self] _ in
            var expirations: UInt64 = 0
            if !descriptor.readRecord(into: &expirations) { arm() }
            action()
        }
        arm()
    }

    private func arm() {
        var setting = itimerspec(it_interval: timespec(), it_value: timespec(.never))
        timerfd_settime(descriptor.number, Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET), &setting, nil)
    }
}
