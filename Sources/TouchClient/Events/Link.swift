import Dispatch
import TouchProtocol
import TouchSystem
import TouchValues

/// A connection for asynchronous code. It skips each `changed` that has grown old while a newer one has arrived.
struct Link {
    enum Event {
        /// The time to send requests.
        case opened(Connection)
        case message(Message)
        /// All that had arrived when the batch began has been handed out.
        case endOfBatch
        case closed
        /// Reported once for each outage.
        case unavailable(TouchError)
    }

    /// A program that keeps up gets every move, even those that arrive together.
    private static let patience = Interval.milliseconds(20)
    /// A machine must not jog after the finger has gone.
    private static let repeatLifetime = Interval.milliseconds(500)
    /// Beyond this many messages, the rest wait in the daemon, which has a limit for them.
    private static let waitingLimit = 4096

    private let path: String?
    private let reconnects: Bool
    private var connection: Connection?
    private var isAtEnd = false
    private var waiting: ArraySlice<Message> = []
    /// How many of the waiting messages are in this batch, while there is one.
    private var restOfBatch: Int?
    /// How many `changed` events of each run are waiting.
    private var changes: [Int: Int] = [:]
    private var attempts = 0
    private var hasComplained = false

    init(path: String?, reconnects: Bool) {
        self.path = path
        self.reconnects = reconnects
    }

    /// Nil once the task is cancelled, or the connection is over for good.
    mutating func next(isolation: isolated (any Actor)? = #isolation) async -> Event? {
        while !Task.isCancelled {
            if let rest = restOfBatch {
                restOfBatch = rest > 0 ? rest - 1 : nil
                guard rest > 0, let message = waiting.popFirst() else { return .endOfBatch }
                if !isStale(message) { return .message(message) }
            } else if let connection {
                await Task.yield()
                read()
                if !waiting.isEmpty {
                    restOfBatch = waiting.count
                } else if isAtEnd {
                    (self.connection, isAtEnd) = (nil, false)
                    return .closed
                } else {
                    await Self.waitForInput(on: connection.descriptor)
                }
            } else {
                if attempts > 0 {
                    guard reconnects, (try? await Task.sleep(for: .milliseconds(200))) != nil else { return nil }
                }
                if let event = connect() { return event }
            }
        }
        return nil
    }

    private mutating func read() {
        while !isAtEnd && waiting.count < Self.waitingLimit {
            guard let lines = connection?.receive() else { return isAtEnd = true }
            if lines.isEmpty { return }
            let messages = lines.compactMap(Message.init)
            for change in messages.compactMap(\.change) { changes[change.id, default: 0] += 1 }
            waiting = ArraySlice(Array(waiting) + messages)
        }
    }

    private mutating func isStale(_ message: Message) -> Bool {
        guard let change = message.change else { return false }
        let isOld = Clock.now.seconds - change.time > Self.patience.seconds
        if isOld && changes[change.id] == 1 { read() }
        let later = (changes[change.id] ?? 1) - 1
        changes[change.id] = later > 0 ? later : nil
        let isRepeat = (message.fields["repeats"]?.integer ?? 0) > 0
        return (isOld && later > 0) || (isRepeat && Clock.now.seconds - change.time > Self.repeatLifetime.seconds)
    }

    private mutating func connect() -> Event? {
        attempts += 1
        do {
            let opened = try Connection(to: path)
            (connection, hasComplained) = (opened, false)
            return .opened(opened)
        } catch {
            defer { hasComplained = true }
            return hasComplained ? nil : .unavailable(TouchError(unavailable: error.description))
        }
    }

    static func waitForInput(on socket: Descriptor) async {
        // The last source may not have gone yet, and Dispatch can lose a hang-up between two sources of one descriptor.
        let descriptor = (try? socket.duplicate()) ?? socket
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

extension Message {
    fileprivate var change: GestureFields? {
        if case .gesture(let fields) = content, fields.phase == "changed" { fields } else { nil }
    }
}
