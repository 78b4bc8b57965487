import TouchProtocol
import TouchSystem
import TouchValues

/// Serves clients' requests in turns and with the input in between, so that a flood of them holds up nobody.
extension SocketServer {
    private static let timeSlice = Interval.milliseconds(2)
    /// How long an answer waits for earlier replies to be read, and how often it is tried meanwhile.
    private static let patience = Interval.milliseconds(2000)
    static let retryTime = Interval.milliseconds(50)

    /// Returns whether any request may still be waiting.
    func serve() -> Bool {
        let end = Clock.now + Self.timeSlice
        repeat {
            let waiting = sockets.lazy.filter { $0.canBeServed && !self.isWaiting($0) }
            // A request that has been started comes first, so that only one at a time is in memory.
            guard
                let socket = waiting.first(where: { $0.unfinished != nil && $0.client.id == self.lastServed })
                    ?? waiting.first(where: { $0.client.id > self.lastServed }) ?? waiting.first
            else { return false }
            // One client's reply must not wait for another's long request.
            if socket.client.id != lastServed { server.clients.flush() }
            lastServed = socket.client.id
            if socket.unfinished == nil {
                socket.unfinished = socket.nextRequest()
                socket.readAt = Clock.now
            }
            while Clock.now < end, !isWaiting(socket), let step = socket.unfinished { take(step, of: socket) }
            if socket.unfinished == nil || isWaiting(socket) { socket.updateInterest() }
        } while Clock.now < end
        return true
    }

    /// Completes the answers that other lines are waiting behind, or gives them up, once the loop has stopped.
    func finishAnswers() {
        background.wait(atMost: .milliseconds(500))
        for socket in sockets where socket.client.outbox.awaitsReply {
            if case .compute(let work) = socket.unfinished { socket.unfinished = work() }
            if case .send(let reply, _, _) = socket.unfinished { socket.client.outbox.add(reply: reply) }
            socket.client.outbox.add(reply: [])
        }
    }

    /// Whether a client's next answer waits for it to read the earlier ones, which would otherwise pile up past its limit.
    private func awaitsReading(_ socket: ClientSocket) -> Bool {
        socket.hasAnswerBehindBacklog && (socket.client.isHeld || Clock.now - socket.lastRead < Self.patience)
    }

    private func isWaiting(_ socket: ClientSocket) -> Bool {
        switch socket.unfinished {
        // Long work is done for one client at a time, and no answer is prepared meanwhile, so that little is in memory.
        case .answer(_, let question):
            !socket.isGone
                && (retry.time != .never || background.isBusy || server.awaitsReload(question) || awaitsReading(socket))
        case .compute, .computing: background.isBusy
        case .carryOut, .place, .send, .advance, nil: false
        }
    }

    private func take(_ step: Server.Step, of socket: ClientSocket) {
        if case .answer = step, socket.isGone { return socket.unfinished = nil }
        // Nothing is sent while an answer is written, so a row of questions would never let the earlier answers out.
        if case .answer = step, !socket.client.isHeld, !socket.client.outbox.bytes.isEmpty { socket.flush() }
        if case .compute(let work) = step {
            // Only the other thread keeps the work, so that it is that thread which frees it.
            socket.unfinished = .computing
            return background.run(work) { [unowned self, weak socket] next in
                socket?.unfinished = next
                lastServed = socket?.client.id ?? lastServed
                server.clients.needsAttention = true
            }
        }
        socket.unfinished = server.take(step, for: socket.client) { length in
            let fits = makeRoom(forReplyOf: length, to: socket, mustFit: Clock.now - socket.readAt > Self.patience)
            if !fits { retry.set(after: Self.retryTime) }
            return fits
        }
        makeRoom(forReplyOf: 0, to: socket, mustFit: true)
    }
}
