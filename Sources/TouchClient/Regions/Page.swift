import TouchProtocol

/// What a program has switched with `set_enabled`, to be switched again after a reconnection.
struct Page {
    private var accepted: [String: Bool] = [:]
    /// The requests that await their replies, in order.
    private var unanswered: [[String: Bool]] = []

    mutating func ask(enable: [String], disable: [String]) {
        unanswered.append(Dictionary(enable.map { ($0, true) } + disable.map { ($0, false) }) { $1 })
    }

    mutating func noteReply(isAccepted: Bool) {
        guard !unanswered.isEmpty else { return }
        let switches = unanswered.removeFirst()
        if isAccepted { accepted.merge(switches) { $1 } }
    }

    /// Nil if there is nothing to switch. A request that the daemon died over counts as accepted.
    mutating func restoration() -> Request.Operation? {
        while !unanswered.isEmpty { noteReply(isAccepted: true) }
        guard !accepted.isEmpty else { return nil }
        let names = accepted.keys.sorted()
        return .setEnabled(
            enable: names.filter { accepted[$0] == true }, disable: names.filter { accepted[$0] == false }, reset: false
        )
    }
}
