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
    /// Beyond this many messages, the rest wait in the daemon, which has a limit for them.
    private static let waitingLimit = 4096

    let lateInput: LateInput
    private let path: String?
    private let reconnects: Bool
    private var connection: Connection?
    private var timer = MessageTimer(connectedAt: .zero)
    private var isAtEnd = false
    private var waiting: ArraySlice<Message> = []
    /// How many of the waiting messages are in this batch, while there is one.
    private var restOfBatch: Int?
    /// How many `changed` events of each run are waiting.
    private var changes: [Int: Int] = [:]
    private var attempts = 0
    private var hasComplained = false

    init(path: String?, reconnects: Bool, maxAge: Double?) {
        lateInput = LateInput(maxAge: maxAge)
        self.path = path
        self.reconnects = reconnects
    }

    /// Nil once the task is cancelled, or the connection is over for good.
    mutating func next(isolation: isolated (any Actor)? = #isolation) async -> Event? {
        while !Task.isCancelled {
            if let rest = restOfBatch {
                restOfBatch = rest > 0 ? rest - 1 : nil
                guard rest > 0, let message = waiting.popFirst() else { return .endOfBatch }
                if !isReplaced(message), let message = lateInput.judge(message) { return .message(message) }
            } else if let connection {
                await Task.yield()
                read()
                if !waiting.isEmpty {
                    restOfBatch = waiting.count
                } else if isAtEnd {
                    (self.connection, isAtEnd) = (nil, false)
                    return .closed
                } else {
                    await Self.wait(on: connection.descriptor, alsoWriting: connection.hasBacklog) {
                        connection.onBacklog = $0
                    }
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

    /// Gives the daemon a few seconds to take the requests that still wait for room in the socket.
    func finishSending(isolation: isolated (any Actor)? = #isolation) async {
        let end = Clock.now + .milliseconds(3000)
        while let connection, connection.hasBacklog, Clock.now < end, connection.receive() != nil {
            // This task may be cancelled, and could then not sleep itself.
            await Task.detached { try? await Task.sleep(for: .milliseconds(10)) }.value
            connection.flush()
        }
    }

    private mutating func read() {
        connection?.flush()
        while !isAtEnd && waiting.count < Self.waitingLimit {
            guard let lines = connection?.receive() else { return isAtEnd = true }
            if lines.isEmpty { return }
            let messages = lines.compactMap { timer.message(from: $0, at: Clock.now) }
            for change in messages.compactMap(\.change) { changes[change.id, default: 0] += 1 }
            waiting = ArraySlice(Array(waiting) + messages)
        }
    }

    private mutating func isReplaced(_ message: Message) -> Bool {
        guard let change = message.change else { return false }
        let isOld = Clock.now - (message.happenedAt ?? .zero) > Self.patience
        if isOld && changes[change.id] == 1 { read() }
        let later = (changes[change.id] ?? 1) - 1
        changes[change.id] = later > 0 ? later : nil
        return isOld && later > 0
    }

    private mutating func connect() -> Event? {
        attempts += 1
        do {
            let opened = try Connection(to: path)
            (connection, hasComplained) = (opened, false)
            timer = MessageTimer(connectedAt: opened.openedAt)
            return .opened(opened)
        } catch {
            defer { hasComplained = true }
            return hasComplained ? nil : .unavailable(TouchError(unavailable: error.description))
        }
    }

    /// Returns when the socket is ready, or when the function that `offerWaking` is given is called.
    static func wait(
        on socket: Descriptor, alsoWriting: Bool = false, isolation: isolated (any Actor)? = #isolation,
        offerWaking: (@escaping () -> Void) -> Void = { _ in }
    ) async {
        let (signals, signal) = AsyncStream.makeStream(of: Void.self)
        let sources = makeSources(for: socket, alsoWriting: alsoWriting, signal)
        offerWaking { signal.finish() }
        for await _ in signals {}
        for source in sources { source.cancel() }
    }

    private static func makeSources(for socket: Descriptor, alsoWriting: Bool, _ signal: AsyncStream<Void>.Continuation)
        -> [any DispatchSourceProtocol]
    {
        (alsoWriting ? [false, true] : [false]).map { isWriting in
            // The last source may not have gone yet, and Dispatch can lose a hang-up between two sources of one descriptor.
            let descriptor = (try? socket.duplicate()) ?? socket
            let source: any DispatchSourceProtocol =
                isWriting
                ? DispatchSource.makeWriteSource(fileDescriptor: descriptor.number)
                : DispatchSource.makeReadSource(fileDescriptor: descriptor.number)
            source.setEventHandler { signal.finish() }
            // Dispatch needs the descriptor open until it has let go of it.
            source.setCancelHandler { withExtendedLifetime(descriptor) {} }
            source.activate()
            return source
        }
    }
}

extension Message {
    fileprivate var change: GestureFields? {
        if case .gesture(let fields) = content, fields.phase == "changed" { fields } else { nil }
    }
}
