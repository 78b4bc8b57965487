import Dispatch
import TouchProtocol
import TouchSystem

/// A connection for asynchronous code. It reads only when asked, so a slow program gets the daemon's coalescing.
struct Link {
    enum Event {
        /// The time to send requests.
        case opened
        case message(Message)
        case closed
        /// Reported once for each outage.
        case unavailable(TouchError)
    }

    private(set) var connection: Connection?
    private let path: String?
    private let reconnects: Bool
    private var waiting: ArraySlice<Message> = []
    private var attempts = 0
    private var hasComplained = false

    init(path: String?, reconnects: Bool) {
        self.path = path
        self.reconnects = reconnects
    }

    /// Nil once the task is cancelled, or the connection is over for good.
    mutating func next(isolation: isolated (any Actor)? = #isolation) async -> Event? {
        while !Task.isCancelled {
            if let message = waiting.popFirst() { return .message(message) }
            guard let connection else {
                if attempts > 0 {
                    guard reconnects, (try? await Task.sleep(for: .milliseconds(200))) != nil else { return nil }
                }
                if let event = connect() { return event }
                continue
            }
            guard let messages = connection.receive()?.compactMap(Message.init) else {
                self.connection = nil
                return .closed
            }
            waiting = messages[...]
            if messages.isEmpty { await Self.waitForInput(on: connection.descriptor) } else { await Task.yield() }
        }
        return nil
    }

    private mutating func connect() -> Event? {
        attempts += 1
        do {
            (connection, hasComplained) = (try Connection(to: path), false)
            return .opened
        } catch {
            defer { hasComplained = true }
            return hasComplained ? nil : .unavailable(TouchError(unavailable: error.description))
        }
    }

    private static func waitForInput(on descriptor: Descriptor) async {
        let (signals, signal) = AsyncStream.makeStream(of: Void.self)
        let source = DispatchSource.makeReadSource(fileDescriptor: descriptor.number)
        source.setEventHandler { signal.finish() }
        // Dispatch needs the descriptor open until it has let go of it.
        source.setCancelHandler { withExtendedLifetime(descriptor) {} }
        source.activate()
        for await _ in signals {}
        source.cancel()
    }
}

extension Connection {
    func send(_ operation: Request.Operation, id: String? = nil) { send(line: operation.line(id: id)) }
}
