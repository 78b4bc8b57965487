import TouchCore
import TouchProtocol
import TouchValues

/// The clients, as the engine's output. Each event is encoded once, into the outbox of each client that wants it.
package final class ClientList: EventOutput {
    /// For one frame: its events times the clients. Beyond it, only the oldest few clients are served.
    private static var offerLimit: Int { 100_000 }
    private static var lastAudience: Int { 2 }

    /// Oldest first.
    package private(set) var all: [Client] = []
    /// True if a client has a request waiting, has left, or is over a limit.
    package var needsAttention = false
    /// Whether anything may have to be saved. Each notice sets it, and so does the end of a control's gesture.
    package var hasNews = false
    /// Whether no `changed` line is dropped, as on virtual time, and for a replay at `--speed max`, which waits for slow clients.
    package var isLossless = false
    /// Takes the engine's time to the monotonic clock, where they differ.
    package var clockTime: ((Instant) -> Instant)?
    /// Writes the outboxes to the clients' sockets.
    var write: () -> Void = {}
    /// How many were disconnected for being over a limit.
    var droppedCount = 0

    private var lastClientID = 0
    private var pastCoalesced = 0
    private var line = ByteBuffer()
    private var hasDelivered = false
    private var lastRunID: Int64 = 0
    private var offers = (time: Instant.zero, count: 0)
    private var latest = Instant.zero

    package init() {}

    var coalesced: Int { all.reduce(pastCoalesced) { $0 + $1.outbox.coalesced } }
    package var isAnyoneBehind: Bool { all.contains { $0.outbox.isBehind } }
    package var wantsContacts: Bool { all.contains(where: \.isInspecting) }

    func add(user: UInt32?) -> Client {
        lastClientID += 1
        let client = Client(id: lastClientID, user: user)
        all.append(client)
        return client
    }

    func remove(_ client: Client) {
        pastCoalesced += client.outbox.coalesced
        all.removeAll { $0 === client }
    }

    package func nextID() -> Int64 {
        lastRunID += 1
        return lastRunID
    }

    package func send(_ event: GestureEvent, from label: GestureLabel) {
        if event.endsRun && event.value != nil { hasNews = true }
        line.removeAll()
        for index in audience(of: label, at: event.time) {
            let client = all[index]
            guard client.filter.admits(event, from: label, to: client.owner) else {
                if client.filter.isTooCostly { needsAttention = true }
                continue
            }
            client.isHeld = false
            if line.isEmpty { line.append(event, from: label, at: stamp(event.time)) }
            if event.phase.isChange && !isLossless {
                client.outbox.add(line, changing: event.id)
            } else {
                client.outbox.add(line, ending: event.endsRun ? event.id : nil)
            }
        }
    }

    package func send(_ notice: Notice, at time: Instant) {
        line.removeAll()
        line.append(bytes: notice.line(at: stamp(time)))
        for client in all where client.filter.subscription.wants(notice) && notice.isVisible(to: client.owner) {
            client.outbox.add(line, ending: nil)
        }
        hasNews = true
    }

    /// The places of the clients that may hear an event. Those that one frame has no time left for are disconnected.
    private func audience(of label: GestureLabel, at time: Instant) -> Range<Int> {
        if case .client(let id) = label.owner {
            let index = all.partitionPoint { $0.id >= id }
            return index..<min(index + 1, all.count)
        }
        offers = (time, (offers.time == time ? offers.count : 0) + all.count)
        guard offers.count > Self.offerLimit && !isLossless else { return all.indices }
        if all.last?.isCrowdedOut == false {
            for client in all.dropFirst(Self.lastAudience) { client.isCrowdedOut = true }
            needsAttention = true
        }
        return 0..<min(all.count, Self.lastAudience)
    }

    package func show(
        _ frame: borrowing ContactFrame, down: ContactSet, owners: borrowing ContactTable<Owner?>, on device: String
    ) {
        var changed = frame.moved.union(frame.lifted).union(frame.cancelled)
        for number in frame.landed { changed.insert(number) }
        for client in all where client.isInspecting {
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

    /// Writes early, but only once a turn, so that a backlog of lifts does not cost each client a write for each.
    package func deliver() {
        guard !hasDelivered else { return }
        write()
        hasDelivered = true
    }

    package func flush() {
        hasDelivered = false
        write()
    }

    /// The time that a line carries. Devices have clocks of their own, but on the socket time never runs back.
    private func stamp(_ time: Instant) -> Instant {
        latest = max(latest, clockTime?(time) ?? time)
        return latest
    }
}
