import TouchProtocol
import TouchSystem

/// The events of the region file's regions, for `for await`. Each loop has a connection of its own.
///
/// A loop that is slow gets the newest `changed` of each gesture, and every other event, in order.
public struct TouchEvents: AsyncSequence, Sendable {
    /// One connection's events.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var link: Link
        fileprivate let subscription: Request.Operation

        /// Waits for an event. It is nil once the task is cancelled, or the daemon has gone and `reconnects` is false.
        public mutating func next() async -> TouchEvent? {
            while let event = await link.next() {
                switch event {
                case .opened(let connection): connection.send(line: subscription.line())
                case .endOfBatch: break
                case .closed: return .disconnected
                case .unavailable(let error): return .error(error)
                case .message(let message):
                    if let event = TouchEvent(message) { return event }
                }
            }
            return nil
        }
    }

    private let socketPath: String?
    private let regions: [String]?
    private let reconnects: Bool

    /// Describes the events that are wanted. Each loop over them connects.
    ///
    /// - Parameters:
    ///   - socketPath: Nil for `$TOUCHD_SOCKET`, else the user's socket, else the system's.
    ///   - regions: Globs of the regions whose gestures are wanted; nil for all.
    ///   - reconnects: If false, the sequence ends when the daemon goes, or is not there.
    public init(socketPath: String? = nil, regions: [String]? = nil, reconnects: Bool = true) {
        self.socketPath = socketPath
        self.regions = regions
        self.reconnects = reconnects
    }

    /// Makes an iterator, which connects when it is first asked.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(
            link: Link(path: socketPath, reconnects: reconnects),
            subscription: .subscribe(regions: regions))
    }
}
