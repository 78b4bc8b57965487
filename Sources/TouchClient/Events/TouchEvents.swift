import TouchProtocol
import TouchSystem
import TouchValues

/// The events of the region file's regions, for `for await`. Each loop has a connection of its own.
///
/// A loop that is slow gets the newest `changed` of each gesture, and every other event, in order.
public struct TouchEvents: AsyncSequence, Sendable {
    /// One connection's events.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var link: Link
        fileprivate let regions: [Glob]?

        /// Waits for an event. It is nil once the task is cancelled, or the daemon has gone and `reconnects` is false.
        public mutating func next() async -> TouchEvent? {
            while let event = await link.next() {
                switch event {
                case .opened(let connection):
                    connection.send(line: Request.Operation.subscribe(regions: regions?.map(\.pattern)).line())
                case .endOfBatch: break
                case .closed: return .disconnected
                case .unavailable(let error): return .error(error)
                case .message(let message):
                    if isWanted(message), let event = TouchEvent(message) { return event }
                }
            }
            return nil
        }

        /// The daemon does not filter the gestures that begin before it has read the subscription.
        private func isWanted(_ message: Message) -> Bool {
            guard case .gesture(let event) = message.content, let regions else { return true }
            return regions.contains { $0.matches(event.region) }
        }
    }

    private let socketPath: String?
    private let regions: [String]?
    private let reconnects: Bool
    private let maxAge: Double?

    /// Describes the events that are wanted. Each loop over them connects.
    ///
    /// - Parameters:
    ///   - socketPath: Nil for `$TOUCHD_SOCKET`, else the user's socket, else the system's.
    ///   - regions: Globs of the regions whose gestures are wanted; nil for all.
    ///   - reconnects: If false, the sequence ends when the daemon goes, or is not there.
    ///   - maxAge: After this many seconds a gesture is too late, and is dropped or cancelled; nil for never.
    public init(socketPath: String? = nil, regions: [String]? = nil, reconnects: Bool = true, maxAge: Double? = 5) {
        self.maxAge = maxAge
        self.socketPath = socketPath
        self.regions = regions
        self.reconnects = reconnects
    }

    /// Makes an iterator, which connects when it is first asked.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(
            link: Link(path: socketPath, reconnects: reconnects, maxAge: maxAge), regions: regions?.map(Glob.init))
    }
}
