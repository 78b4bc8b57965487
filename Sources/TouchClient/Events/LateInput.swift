import TouchProtocol
import TouchSystem
import TouchValues

/// Keeps gestures that are too old from the program.
struct LateInput {
    private let maxAge: Interval
    private let log = Log(mayWait: false)

    /// `maxAge` is in seconds, and nil for no limit.
    init(maxAge: Double?) { self.maxAge = maxAge.map(Interval.init(seconds:)) ?? .forever }

    /// What the program gets for a message that is handed over now.
    func judge(_ message: Message) -> Message? {
        let now = Clock.now
        guard now > message.expiry(maxAge: maxAge) && !message.isFinalPosition else { return message }
        log.warning(message.expiryWarning(at: now))
        return message.lateCancellation
    }
}
