import TouchValues

/// A connection on an event loop that comes back whenever the daemon does.
package final class PersistentConnection {
    package enum Event {
        /// The time to send requests.
        case connected(at: Instant)
        case received(lines: [[UInt8]])
        case lost
        /// Reported once for each outage.
        case unavailable(Failure)
    }

    private let path: String?
    private let loop: EventLoop
    private let retry: Timer
    private let handle: (Event, PersistentConnection) -> Void
    private var current: (connection: Connection, watch: EventLoop.Watch)?
    private var failures = 0

    package init(to path: String?, on loop: EventLoop, _ handle: @escaping (Event, PersistentConnection) -> Void)
        throws(SystemError)
    {
        self.path = path
        self.loop = loop
        self.handle = handle
        retry = try Timer(on: loop)
        retry.action = { [unowned self] in connect() }
        retry.set(after: .zero)
    }

    package func send(line: [UInt8]) { current?.connection.send(line: line) }

    private func connect() {
        do throws(Failure) {
            let connection = try Connection(to: path)
            let watch = try attempt("watch the socket") { () throws(SystemError) in
                try loop.watch(connection.descriptor) { [unowned self] readiness in
                    if readiness.contains(.writable) { flush() }
                    if readiness != .writable { receive() }
                }
            }
            (current, failures) = ((connection, watch), 0)
            connection.onBacklog = { [unowned self] in flush() }
            handle(.connected(at: connection.openedAt), self)
        } catch {
            failures += 1
            retry.set(after: .milliseconds(failures < 20 ? 100 : 500))
            if failures == 1 { handle(.unavailable(error), self) }
        }
    }

    private func flush() {
        guard let (connection, watch) = current else { return }
        connection.flush()
        watch.interest = connection.hasBacklog ? [.readable, .writable] : .readable
    }

    private func receive() {
        guard let messages = current?.connection.receive() else {
            current = nil
            retry.set(after: .milliseconds(100))
            return handle(.lost, self)
        }
        if !messages.isEmpty { handle(.received(lines: messages), self) }
    }
}
