import TouchProtocol

/// What a program has switched with `set_enabled`, to be switched again after a reconnection.
struct Page {
    private var accepted: [String: Bool] = [:]
    /// The requests that await their replies, in order.
    private var unanswered: [[String: Bool]] = []
    /// What was unanswered when the connection was lost. The daemon may or may not have it.
    private var unconfirmed: [String: Bool] = [:]

    mutating func ask(enable: [String], disable: [String]) {
        unanswered.append(Dictionary(enable.map { ($0, true) } + disable.map { ($0, false) }) { $1 })
    }

    mutating func noteReply(isAccepted: Bool) {
        guard !unanswered.isEmpty else { return }
        let switches = unanswered.removeFirst()
        if isAccepted { accepted.merge(switches) { $1 } }
    }

    mutating func loseConnection() {
        for switches in unanswered { unconfirmed.merge(switches) { $1 } }
        unanswered = []
    }

    /// Nil if there is nothing to switch. A daemon that has kept its state may have newer switches than these.
    mutating func restoration(isStateKept: Bool) -> Request.Operation? {
        accepted.merge(unconfirmed) { $1 }
        let lost = (isStateKept ? unconfirmed : accepted).filter { name, _ in unanswered.allSatisfy { $0[name] == nil }
        }
        unconfirmed = [:]
        guard !lost.isEmpty else { return nil }
        let names = lost.keys.sorted()
        return .setEnabled(
            enable: names.filter { lost[$0] == true }, disable: names.filter { lost[$0] == false }, reset: false)
    }
}
