import TouchValues

/// Feeds systemd's watchdog from an event loop, so that a loop that hangs is noticed.
///
/// The watchdog's clock runs on while the kernel has frozen every task to suspend and resume the machine, which can
/// take longer than the timeout. So the timeout is raised for that time.
package final class Watchdog {
    private static let sleepTimeout = Interval.milliseconds(120_000)

    private let timer: Timer
    private let notifier: ServiceManager.Notifier
    private let timeout: Interval
    /// When the usual timeout comes back even if nobody has said that the machine is awake.
    private var raisedUntil = Instant.never

    /// Starts to feed systemd's watchdog. It is nil if systemd has set none.
    package init?(on loop: EventLoop, through notifier: ServiceManager.Notifier) throws(SystemError) {
        guard let timeout = ServiceManager.watchdogTimeout else { return nil }
        (self.timeout, self.notifier, timer) = (timeout, notifier, try Timer(on: loop))
        // A third, and not the usual half, leaves more for a suspend that does not go through systemd.
        let period = Interval(seconds: timeout.seconds / 3)
        timer.action = { [unowned self] in
            if raisedUntil <= Clock.now { setSleeping(false) } else { notifier.send("WATCHDOG=1") }
            timer.set(after: period)
        }
        timer.set(after: period)
    }

    package func setSleeping(_ isSleeping: Bool) {
        raisedUntil = isSleeping ? Clock.now + Self.sleepTimeout : .never
        let limit = isSleeping ? max(Self.sleepTimeout, timeout) : timeout
        notifier.send("WATCHDOG_USEC=\(limit.nanoseconds / 1000)\nWATCHDOG=1")
    }
}
