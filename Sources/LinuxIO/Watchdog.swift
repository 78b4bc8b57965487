/// Feeds systemd's watchdog from an event loop, so that a loop that hangs is noticed.
package final class Watchdog {
    private let timer: Timer

    /// Nil if systemd has set none.
    package init?(on loop: EventLoop, through notifier: ServiceManager.Notifier) throws(SystemError) {
        guard let period = ServiceManager.watchdogPeriod else { return nil }
        timer = try Timer(on: loop)
        timer.action = { [unowned timer] in
            notifier.send("WATCHDOG=1")
            timer.set(after: period)
        }
        timer.set(after: period)
    }
}
