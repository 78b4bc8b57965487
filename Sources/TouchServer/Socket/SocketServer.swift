import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// The socket. It admits clients, writes to each at most twice in a turn of the loop, and drops those over a limit.
package final class SocketServer {
    package static let clientLimit = 256
    /// A client that has read nothing for this long is not reading.
    private static let stallTime = Interval.milliseconds(250)
    /// A slow disk holds up a reply for no longer than this.
    private static let longestHold = Interval.milliseconds(250)

    let server: Server
    private(set) var sockets: [ClientSocket] = []
    /// The id of the client whose request had the last turn.
    var lastServed = 0
    /// While this is set, answers that did not fit are not tried again.
    let retry: Timer
    let background: BackgroundWork

    private let clients: ClientList
    private let acceptor: Acceptor
    private let holdTimer: Timer
    /// Has the clients served again while an answer waits for its client to read.
    private let readingTimer: Timer
    private let loop: EventLoop
    private let log: Log

    package init(_ listener: Listener, for server: Server, on loop: EventLoop, log: Log) throws(SystemError) {
        self.server = server
        self.loop = loop
        self.log = log
        clients = server.clients
        acceptor = try Acceptor(listener, on: loop, log: log)
        retry = try Timer(on: loop)
        background = try BackgroundWork(on: loop)
        holdTimer = try Timer(on: loop)
        readingTimer = try Timer(on: loop)
        readingTimer.action = { [clients] in clients.needsAttention = true }
        retry.action = { [clients] in clients.needsAttention = true }
        holdTimer.action = { [unowned self] in releaseReplies() }
        clients.write = { [unowned self] in write() }
        // At the limit, a new connection waits until the clients that have just left are removed.
        acceptor.isOpen = { [unowned self] in
            guard sockets.count >= Self.clientLimit else { return true }
            for socket in sockets { socket.checkForHangUp() }
            return !sockets.contains(where: \.isGone)
        }
        acceptor.admit = { [unowned self] descriptor throws(Refusal) in try admit(descriptor) }
    }

    /// Serves requests for one time slice, and disconnects the clients that have left or are over a limit.
    package func attend() {
        server.engine.freeSomeDiscarded()
        clients.needsAttention = serve()
        if sockets.contains(where: \.client.isHeld) { holdTimer.setNoLater(than: Clock.now + Self.longestHold) }
        if sockets.contains(where: \.hasAnswerBehindBacklog) {
            readingTimer.setNoLater(than: Clock.now + Self.retryTime)
        }
        for socket in sockets {
            if socket.isFinished {
                remove(socket)
            } else if isTooFarBehind(socket.client) {
                drop(socket, because: "it has fallen behind by more than the limit of 1 MiB")
            } else if socket.client.isCrowdedOut {
                drop(socket, because: "one frame had more than the limit of 100,000 events for all clients together")
            } else if socket.client.filter.isTooCostly {
                drop(socket, because: "matching its patterns would hold up the input")
            }
        }
        if server.engine.hasDiscarded { clients.needsAttention = true }
    }

    /// Sends the replies that were waiting for the state to be saved.
    package func releaseReplies() {
        holdTimer.set(to: .never)
        for client in clients.all { client.isHeld = false }
    }

    package func stopListening() { acceptor.close() }

    /// Gives the clients that are behind a moment to read their last lines.
    package func finish() {
        finishAnswers()
        let end = Clock.now + .milliseconds(500)
        repeat {
            for socket in sockets where !socket.client.outbox.bytes.isEmpty { socket.flush() }
            if clients.isAnyoneBehind { Clock.sleep(.milliseconds(5)) }
        } while clients.isAnyoneBehind && Clock.now < end
        for socket in sockets { socket.discardInput() }
    }

    /// Keeps all clients' unread replies within their limit, by disconnecting those with the most unread. Unless it
    /// `mustFit`, a client that is still reading is spared, and the result is false if the reply has to wait for it.
    @discardableResult func makeRoom(forReplyOf length: Int, to recipient: ClientSocket, mustFit: Bool) -> Bool {
        while clients.all.reduce(length, { $0 + $1.outbox.heldForReplies }) > Server.replyLimit {
            let now = Clock.now
            let others = sockets.filter { $0 !== recipient && $0.client.outbox.heldForReplies > 0 }
            let stalled = others.filter { $0.client.outbox.isBehind && now - $0.lastRead >= Self.stallTime }
            let candidates = stalled.isEmpty && mustFit ? others : stalled
            guard let socket = candidates.max(by: { $0.client.outbox.bytes.count < $1.client.outbox.bytes.count })
            else {
                return mustFit
            }
            drop(socket, because: "unread replies have reached the limit of 64 MiB, and it has the most")
        }
        return true
    }

    private func write() {
        for socket in sockets where !socket.client.outbox.bytes.isEmpty && !socket.client.isHeld {
            if socket.client.outbox.isBehind { socket.client.outbox.coalesce() } else { socket.flush() }
            if socket.isGone || (socket.canBeServed && socket.unfinished == nil) || isTooFarBehind(socket.client) {
                clients.needsAttention = true
            }
        }
    }

    private func admit(_ descriptor: Descriptor) throws(Refusal) {
        // Root has to be able to see who the others are.
        guard sockets.count < Self.clientLimit || descriptor.peerUser == 0 else {
            throw Refusal(.limit, "the limit of \(Self.clientLimit) clients is reached")
        }
        let client = server.admit(user: descriptor.peerUser)
        do {
            sockets.append(
                try ClientSocket(descriptor, for: client, on: loop) { [clients] in clients.needsAttention = true })
        } catch {
            server.remove(client)
            throw Refusal(.limit, "the connection cannot be watched: \(error)")
        }
        clients.needsAttention = true
    }

    private func drop(_ socket: ClientSocket, because cause: String) {
        clients.droppedCount += 1
        log.warning("client \(socket.client.id) is disconnected: \(cause)")
        remove(socket)
    }

    private func remove(_ socket: ClientSocket) {
        sockets.removeAll { $0 === socket }
        server.remove(socket.client)
    }

    /// Whether a client is over its limit. A lossless replay waits for its clients, so there only replies can pile up.
    private func isTooFarBehind(_ client: Client) -> Bool {
        client.outbox.isBehind && client.outbox.isOverLimit
            && (!clients.isLossless || client.outbox.bytes.count > 16 * Outbox.limit)
    }
}
