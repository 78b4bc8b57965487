import TouchValues

/// Works out how old the lines of one connection are, on the client's own clock.
package struct MessageTimer {
    /// How fast two machines' clocks may drift apart.
    private static var drift: Double { 0.0005 }

    private let connectedAt: Instant
    /// Set if the daemon has another clock, as over a forwarded socket: how many seconds the client's is ahead at most,
    /// and when that was found.
    private var lead: (seconds: Double, time: Instant)?
    private var isVirtual = false
    /// Whether `hello` has given the daemon's time. If not, only repeats expire, since the clocks may differ.
    private var isClockKnown = false
    /// The runs that have sent `began`, and no end.
    private var begun: Set<Int> = []

    /// `connectedAt` is from before the connection was made.
    package init(connectedAt: Instant) { self.connectedAt = connectedAt }

    /// Reads a line that had arrived by `now`.
    package mutating func message(from line: [UInt8], at now: Instant) -> Message? {
        guard var message = Message(line: line) else { return nil }
        let time = message.fields["time"]?.number
        switch message.content {
        case .hello(let hello):
            isVirtual = hello.isVirtualTime == true
            isClockKnown = time != nil
            if let time, time < connectedAt.seconds - 1e-6 || time > now.seconds + 1e-6 {
                lead = (now.seconds - time, now)
            }
        case .gesture(let event):
            message.followsBegan = begun.contains(event.id)
            if event.phase == Phase.began.rawValue { begun.insert(event.id) }
            if event.endsRun { begun.remove(event.id) }
        default: break
        }
        guard let time else { return message }
        // No line arrives before it has happened, which bounds the lead however the clocks have drifted.
        lead = lead.map { (min($0.seconds + (now - $0.time).seconds * Self.drift, now.seconds - time), now) }
        message.happenedAt = .zero + Interval(seconds: time + (lead?.seconds ?? 0))
        message.mayExpire = !isVirtual && (isClockKnown || message.isRepeat)
        return message
    }
}
