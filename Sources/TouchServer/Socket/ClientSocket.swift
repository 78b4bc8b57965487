import TouchProtocol
import TouchSystem
import TouchValues

/// One connection: the lines on their way out, and the requests on their way in.
final class Client {
    let id: Int
    let user: UInt32?
    let connectedAt = Clock.now
    @exclusivity(unchecked) var outbox = Outbox()
    @exclusivity(unchecked) var filter = RunFilter()
    var hasSubscribed = false
    /// Whether it has asked for `contacts` lines.
    @exclusivity(unchecked) var isInspecting = false
    /// Whether the region file's `control` lets its user in, as of its `inspect` or the last reload.
    var hasControl = false
    /// Set once it has missed events, since a frame had too many for all clients.
    var isCrowdedOut = false
    /// See `Server.holdReply`.
    @exclusivity(unchecked) var isHeld = false
    /// A request that has been read, and needs another turn of the loop.
    var unfinished: RequestHandler.Work?
    /// When its socket last took bytes.
    private(set) var lastRead = Clock.now
    /// True once the client has closed its socket. The requests that it sent before are still carried out.
    @exclusivity(unchecked) private(set) var isGone = false
    /// Whether `nextRequest()` may have one.
    @exclusivity(unchecked) private(set) var hasInput = false

    private let descriptor: Descriptor
    private var watch: EventLoop.Watch?
    private var inbox: [UInt8] = []
    /// How much of the inbox is known to hold no line end.
    private var searched = 0
    /// A client that has closed only its writing half still gets events.
    private var hasSentAll = false
    private var isSkippingLine = false

    init(_ descriptor: Descriptor, id: Int, on loop: EventLoop, onActivity: @escaping () -> Void) throws(SystemError) {
        self.descriptor = descriptor
        self.id = id
        user = descriptor.peerUser
        watch = try loop.watch(descriptor) { [unowned self] readiness in
            if readiness.contains(.writable) { flush() }
            if !readiness.isDisjoint(with: .closed) { isGone = true }
            if readiness != .writable { hasInput = true }
            updateInterest()
            onActivity()
        }
    }

    var owner: Owner { .client(id) }
    var userName: String { user.map(Accounts.name(ofUser:)) ?? "unknown" }
    var canBeServed: Bool { (hasInput || unfinished != nil) && (isGone || !outbox.hasLongReply) }
    var isFinished: Bool { isGone && !hasInput && unfinished == nil }

    /// Whether `inspect` shows it a contact that landed on a region of `regionOwner`, or with nil on none.
    func maySee(contactOn regionOwner: Owner?) -> Bool {
        hasControl ? regionOwner?.isVisible(to: owner) ?? true : regionOwner == .file
    }

    /// Asks the socket whether the client has gone, since the loop may not have said so yet.
    func checkForHangUp() {
        if descriptor.hasHungUp { (isGone, hasInput) = (true, true) }
    }

    func flush() {
        let wasBehind = outbox.isBehind
        if wasBehind { outbox.coalesce() }
        let sent = isGone ? nil : try? outbox.bytes.withBytes { try descriptor.send($0) }
        outbox.remove(sent: sent ?? outbox.bytes.count)
        if sent == nil && !isGone { (isGone, hasInput) = (true, true) }
        if outbox.isBehind && (!wasBehind || sent != 0) { lastRead = Clock.now }
        if outbox.isBehind || wasBehind { updateInterest() }
    }

    /// Reads only as far as the next line, so that a flood of requests waits in the socket and not in memory.
    func nextRequest() -> Request? {
        while hasInput {
            if let end = inbox[searched...].firstIndex(of: 10) ?? (hasSentAll && !inbox.isEmpty ? inbox.count : nil) {
                let line = Array(inbox[..<end])
                inbox = Array(inbox.dropFirst(end + 1))
                let wasSkipping = isSkippingLine
                (searched, isSkippingLine) = (0, false)
                if wasSkipping || line.allSatisfy(\.isSpace) { return nil }
                return line.count > Request.lineLimit ? Self.tooLong : Request(line: line)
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

    private static var tooLong: Request {
        Request(refused: Refusal(.limit, "the request line is longer than the limit of 1 MiB"))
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
        let input: EventLoop.Readiness = hasSentAll || outbox.hasLongReply || unfinished != nil ? [] : .readable
        watch?.interest = input.union(outbox.isBehind ? .writable : [])
    }
}
