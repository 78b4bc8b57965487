import TouchProtocol
import TouchSystem
import TouchValues

/// A client's connection: it writes the client's lines, and reads its requests.
final class ClientSocket {
    let client: Client
    /// A request that has been read and needs another turn of the loop, and when it was read.
    var unfinished: Server.Step?
    var readAt = Instant.zero
    /// When its socket last took bytes.
    private(set) var lastRead = Clock.now
    /// True once the client has closed its socket. The requests that it sent before are still carried out.
    private(set) var isGone = false
    /// Whether `nextRequest()` may have one.
    private(set) var hasInput = false

    private let descriptor: Descriptor
    private var watch: EventLoop.Watch?
    private var inbox: [UInt8] = []
    /// How much of the inbox is known to hold no line end.
    private var searched = 0
    /// A client that has closed only its writing half still gets events.
    private var hasSentAll = false
    private var isSkippingLine = false

    init(_ descriptor: Descriptor, for client: Client, on loop: EventLoop, onActivity: @escaping () -> Void)
        throws(SystemError)
    {
        self.descriptor = descriptor
        self.client = client
        watch = try loop.watch(descriptor) { [unowned self] readiness in
            if readiness.contains(.writable) { flush() }
            if !readiness.isDisjoint(with: .closed) { isGone = true }
            if readiness != .writable { hasInput = true }
            updateInterest()
            onActivity()
        }
    }

    var canBeServed: Bool { (hasInput || unfinished != nil) && (isGone || !client.outbox.hasLongReply) }
    var isFinished: Bool { isGone && !hasInput && unfinished == nil }
    /// Whether its next step is an answer, while a quarter of what it may leave unread is still unsent.
    var hasAnswerBehindBacklog: Bool {
        if case .answer = unfinished { client.outbox.bytes.count > Outbox.limit / 4 } else { false }
    }

    /// Asks the socket whether the client has gone, since the loop may not have said so yet.
    func checkForHangUp() {
        if descriptor.hasHungUp { (isGone, hasInput) = (true, true) }
    }

    func flush() {
        guard !client.outbox.awaitsReply else { return }
        let wasBehind = client.outbox.isBehind
        if wasBehind { client.outbox.coalesce() }
        let sent = isGone ? nil : try? client.outbox.bytes.withBytes { try descriptor.send($0) }
        client.outbox.remove(sent: sent ?? client.outbox.bytes.count)
        if sent == nil && !isGone { (isGone, hasInput) = (true, true) }
        if client.outbox.isBehind && (!wasBehind || sent != 0) { lastRead = Clock.now }
        if client.outbox.isBehind || wasBehind { updateInterest() }
    }

    /// Reads only as far as the next line, so that a flood of requests waits in the socket and not in memory.
    func nextRequest() -> Server.Step? {
        while hasInput {
            if let end = inbox[searched...].firstIndex(of: 10) ?? (hasSentAll && !inbox.isEmpty ? inbox.count : nil) {
                let line = Array(inbox[..<end])
                inbox = Array(inbox.dropFirst(end + 1))
                let wasSkipping = isSkippingLine
                (searched, isSkippingLine) = (0, false)
                if wasSkipping || line.allSatisfy(\.isSpace) { return nil }
                return line.count > Request.lineLimit ? Self.tooLong : .reading(line)
            }
            searched = inbox.count
            if inbox.count > Request.lineLimit {
                let wasSkipping = isSkippingLine
                (inbox, searched, isSkippingLine) = ([], 0, true)
                return wasSkipping ? nil : Self.tooLong
            }
            receive()
        }
        return nil
    }

    /// Closing with input unread would show at the other end as a reset, and not as the end of the stream.
    func discardInput() {
        var unread: [UInt8] = []
        _ = try? descriptor.read(into: &unread, limit: 256 * 1024)
    }

    private static var tooLong: Server.Step {
        .carryOut(Request(refused: Refusal(.limit, "the request line is longer than the limit of 1 MiB")))
    }

    private func receive() {
        guard !hasSentAll else { return hasInput = false }
        do {
            hasSentAll = try descriptor.read(into: &inbox, limit: 4096) == 0
        } catch {
            if error.wouldBlock { hasInput = false } else { hasSentAll = true }
        }
        if hasSentAll { updateInterest() }
    }

    func updateInterest() {
        // The loop would report a hang-up at every turn, whatever the interest.
        if isGone { watch = nil }
        let input: EventLoop.Readiness = hasSentAll || client.outbox.hasLongReply || unfinished != nil ? [] : .readable
        watch?.interest = input.union(client.outbox.isBehind && !client.outbox.awaitsReply ? .writable : [])
    }
}
