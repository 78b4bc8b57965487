import CLinux
import Glibc
import TouchValues

/// Notices that the machine has slept: the monotonic clock stops meanwhile, and the boot clock does not.
package struct SuspendDetector {
    /// The drift between the clocks that is no suspend, in nanoseconds. It is more than a tick of the coarse clocks.
    private static var noise: Int64 { 50_000_000 }

    private var wallOffset: Int64 = 0
    /// Never less than the truth, as of the last look.
    private var timeAsleep: Int64 = 0

    package init() { _ = hasSlept(reading: Clock.read) }

    /// Cheap enough for every frame. The coarse clock never needs a system call, and only a jump in it is looked into.
    /// `time` is from the monotonic clock. If it is not recent, this only takes longer.
    package mutating func hasResumed(near time: Instant) -> Bool {
        let jump = Clock.read(CLOCK_REALTIME_COARSE) &- time.nanoseconds &- wallOffset
        return jump.magnitude > Self.noise && hasSlept(reading: Clock.read)
    }

    /// The process may be held up between any two readings. So this compares the least that the machine can have slept
    /// by now with the most that it can have slept before.
    package mutating func hasSlept(reading read: (clockid_t) -> Int64) -> Bool {
        wallOffset = read(CLOCK_REALTIME_COARSE) &- read(CLOCK_MONOTONIC_COARSE)
        let (before, boot, after) = (read(CLOCK_MONOTONIC), read(CLOCK_BOOTTIME), read(CLOCK_MONOTONIC))
        defer { timeAsleep = boot &- before }
        return boot &- after &- timeAsleep > Self.noise
    }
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
