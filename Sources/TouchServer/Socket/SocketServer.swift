import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// The socket. Each event is encoded once, and each client gets at most two writes for each turn of the loop.
final class Server: EventOutput {
    /// For all clients together.
    static let replyLimit = 64 << 20
    /// A client that has read nothing for this long is not reading.
    private static let stallTime = Interval.milliseconds(250)
    /// For one frame: its events times the clients. Beyond it, only the oldest few clients are served.
    private static var offerLimit: Int { 100_000 }
    private static var lastAudience: Int { 2 }
    private static let longestHold = Interval.milliseconds(250)

    @exclusivity(unchecked) private(set) var clients: [Client] = []
    private(set) var droppedClients = 0
    var hello: () -> Hello = Hello.init
    var onDeparture: (Client) -> Void = { _ in }
    var onStateChange: () -> Void = {}
    /// True if a client has a request waiting, has left, or is over a limit.
    @exclusivity(unchecked) var needsAttention = false
    /// True for a replay at `--speed max`, which waits for slow clients and so drops no `changed` line.
    @exclusivity(unchecked) var isLossless = false
    /// Takes the engine's time to the monotonic clock, where they differ.
    @exclusivity(unchecked) var clockTime: ((Instant) -> Instant)?

    private let acceptor: Acceptor
    private let holdTimer: Timer
    private let loop: EventLoop
    private let log: Log
    private var lastClientID = 0
    private var pastCoalesced = 0
    @exclusivity(unchecked) private var line = ByteBuffer()
    @exclusivity(unchecked) private var hasDelivered = false
    @exclusivity(unchecked) private var lastRunID: Int64 = 0
    @exclusivity(unchecked) private var offers = (time: Instant.zero, count: 0)
    @exclusivity(unchecked) private var latest = Instant.zero

    init(_ listener: Listener, on loop: EventLoop, log: Log) throws(SystemError) {
        self.loop = loop
        self.log = log
        acceptor = try Acceptor(listener, on: loop, log: log)
        holdTimer = try Timer(on: loop)
        holdTimer.action = { [unowned self] in releaseReplies() }
        // At the limit, a new connection waits until the clients that have just left are removed.
        acceptor.isOpen = { [unowned self] in
            guard clients.count >= Daemon.clientLimit else { return true }
            for client in clients { client.checkForHangUp() }
            return !clients.contains(where: \.isGone)
        }
        acceptor.admit = { [unowned self] descriptor throws(Refusal) in try admit(descriptor) }
    }

    var coalesced: Int { clients.reduce(pastCoalesced) { $0 + $1.outbox.coalesced } }
    var isAnyoneBehind: Bool { clients.contains { $0.outbox.isBehind } }

    var wantsContacts: Bool { clients.contains(where: \.isInspecting) }

    func nextID() -> Int64 {
        lastRunID += 1
        return lastRunID
    }

    func send(_ event: GestureEvent, from label: GestureLabel) {
        line.removeAll()
        for index in audience(of: label, at: event.time) {
            let client = clients[index]
            guard client.filter.admits(event, from: label, to: client.owner) else {
                if client.filter.isTooCostly { needsAttention = true }
                continue
            }
            client.isHeld = false
            if line.isEmpty { line.append(event, from: label, at: stamp(event.time)) }
            if event.phase == .changed && !isLossless {
                client.outbox.add(line, changing: event.id)
            } else {
                client.outbox.add(line, ending: event.endsRun ? event.id : nil)
            }
        }
    }

    func send(_ notice: Notice, at time: Instant) {
        line.removeAll()
        line.append(bytes: notice.line(at: stamp(time)))
        for client in clients where client.filter.subscription.wants(notice) && notice.isVisible(to: client.owner) {
            client.outbox.add(line, ending: nil)
        }
        onStateChange()
    }

    /// The places of the clients that may hear an event. Those that one frame has no time left for are disconnected.
    private func audience(of label: GestureLabel, at time: Instant) -> Range<Int> {
        if case .client(let id) = label.owner {
            let index = clients.partitionPoint { $0.id >= id }
            return index..<min(index + 1, clients.count)
        }
        offers = (time, (offers.time == time ? offers.count : 0) + clients.count)
        guard offers.count > Self.offerLimit && !isLossless else { return clients.indices }
        if clients.last?.isCrowdedOut == false {
            for client in clients.dropFirst(Self.lastAudience) { client.isCrowdedOut = true }
            needsAttention = true
        }
        return 0..<min(clients.count, Self.lastAudience)
    }

    /// Tells the log and the clients why a file is not reloaded.
    func report(_ errors: Diagnostics, in file: String, at time: Instant) {
        for diagnostic in errors.all.filter({ $0.severity == .error }).prefix(20) {
            log.report(diagnostic, in: file)
            send(.error(Problem(code: "invalid_config", diagnostic, in: file)), at: time)
        }
    }

    func show(
        _ frame: borrowing ContactFrame, down: ContactSet, owners: borrowing ContactTable<Owner?>, on device: String
    ) {
        var changed = frame.moved.union(frame.lifted).union(frame.cancelled)
        for number in frame.landed { changed.insert(number) }
        for client in clients where client.isInspecting {
            var visible = ContactSet()
            for number in down.union(changed) where client.maySee(contactOn: owners[number]) { visible.insert(number) }
            // Even a line that shows nothing would tell when a hidden key is pressed.
            guard visible.overlaps(changed) else { continue }
            var positions = ContactPositions()
            positions.device = device
            for number in down.intersection(visible) { positions.contacts.append(frame.contacts[number].position) }
            line.removeAll()
            line.append(bytes: positions.line)
            // Run ids are positive, so each device can have a negative one by which its lines replace each other.
            client.outbox.add(line, changing: Int64(device.hashValue) | .min)
        }
    }

    /// Only once a turn, so that a backlog of lifts does not cost each client a write for each.
    func deliver() {
        guard !hasDelivered else { return }
        flush()
        hasDelivered = true
    }

    func flush() {
        hasDelivered = false
        for index in clients.indices where !clients[index].outbox.bytes.isEmpty && !clients[index].isHeld {
            let client = clients[index]
            if client.outbox.isBehind { client.outbox.coalesce() } else { client.flush() }
            if client.isGone || (client.canBeServed && client.unfinished == nil) || isTooFarBehind(client) {
                needsAttention = true
            }
        }
    }

    /// Keeps a client's reply back until the change that it confirms is saved, so that a crash cannot undo it. A slow
    /// disk holds it up for only a moment, and a gesture for that client not at all.
    func holdReply(to client: Client) {
        client.isHeld = true
        holdTimer.setNoLater(than: Clock.now + Self.longestHold)
    }

    func releaseReplies() {
        holdTimer.set(to: .never)
        for client in clients { client.isHeld = false }
    }

    /// Disconnects the clients that have left, and those that are over a limit.
    func removeDeparted() {
        for client in clients {
            if client.isFinished {
                remove(client)
            } else if isTooFarBehind(client) {
                drop(client, because: "it has fallen behind by more than the limit of 1 MiB")
            } else if client.isCrowdedOut {
                drop(client, because: "one frame had more than the limit of 100,000 events for all clients together")
            } else if client.filter.isTooCostly {
                drop(client, because: "matching its patterns would hold up the input")
            }
        }
    }

    /// Keeps all clients' unread replies within their limit, by disconnecting those with the most unread. Unless it
    /// `mustFit`, a client that is still reading is spared, and the result is false if the reply has to wait for it.
    func makeRoom(forReplyOf length: Int, to recipient: Client, mustFit: Bool) -> Bool {
        while clients.reduce(length, { $0 + $1.outbox.heldForReplies }) > Self.replyLimit {
            let now = Clock.now
            let others = clients.filter { $0 !== recipient && $0.outbox.heldForReplies > 0 }
            let stalled = others.filter { $0.outbox.isBehind && now - $0.lastRead >= Self.stallTime }
            let candidates = stalled.isEmpty && mustFit ? others : stalled
            guard let client = candidates.max(by: { $0.outbox.bytes.count < $1.outbox.bytes.count }) else {
                return mustFit
            }
            drop(client, because: "unread replies have reached the limit of 64 MiB, and it has the most")
        }
        return true
    }

    private func drop(_ client: Client, because cause: String) {
        droppedClients += 1
        log.warning("client \(client.id) is disconnected: \(cause)")
        remove(client)
    }

    private func remove(_ client: Client) {
        pastCoalesced += client.outbox.coalesced
        clients.removeAll { $0 === client }
        onDeparture(client)
    }

    func close() { acceptor.close() }

    private func admit(_ descriptor: Descriptor) throws(Refusal) {
        // Root has to be able to see who the others are.
        guard clients.count < Daemon.clientLimit || descriptor.peerUser == 0 else {
            throw Refusal(.limit, "the limit of \(Daemon.clientLimit) clients is reached")
        }
        lastClientID += 1
        let client: Client
        do {
            client = try Client(descriptor, id: lastClientID, on: loop) { [unowned self] in needsAttention = true }
        } catch {
            throw Refusal(.limit, "the connection cannot be watched: \(error)")
        }
        client.outbox.add(reply: hello().line)
        clients.append(client)
        needsAttention = true
    }

    /// A lossless replay waits for its clients, so there only replies that are never read can pile up.
    private func isTooFarBehind(_ client: Client) -> Bool {
        client.outbox.isBehind && client.outbox.isOverLimit
            && (!isLossless || client.outbox.bytes.count > 16 * Outbox.limit)
    }

    /// Devices have clocks of their own, but on the socket time never runs back.
    private func stamp(_ time: Instant) -> Instant {
        latest = max(latest, clockTime?(time) ?? time)
        return latest
    }
}
