import CLinux
import Glibc
import TouchValues

/// Calls back once, at a time on the monotonic clock.
package final class Timer {
    package var action: () -> Void = {}
    package private(set) var time = Instant.never

    private let descriptor: Descriptor
    private var watch: EventLoop.Watch?

    package init(on loop: EventLoop) throws(SystemError) {
        descriptor = Descriptor(try systemCall { timerfd_create(CLOCK_MONOTONIC, Int32(TFD_NONBLOCK | TFD_CLOEXEC)) })
        watch = try loop.watch(descriptor) { [unowned self] _ in
            var expirations: UInt64 = 0
            guard descriptor.readRecord(into: &expirations) else { return }
            time = .never
            action()
        }
    }

    package func set(to time: Instant) {
        guard time != self.time else { return }
        self.time = time
        var setting = itimerspec(it_interval: timespec(), it_value: time == .never ? timespec() : timespec(time))
        timerfd_settime(descriptor.number, Int32(TFD_TIMER_ABSTIME), &setting, nil)
    }

    package func set(after interval: Interval) { set(to: Clock.now + interval) }

    /// For a deadline that moves with every frame. Firing early now and then is cheaper than a system call each time.
    package func setNoLater(than time: Instant) {
        if time < self.time || time == .never { set(to: time) }
    }
}
