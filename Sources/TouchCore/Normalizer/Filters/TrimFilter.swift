import TouchValues

/// `trim`: drops each contact's first and last samples, which on a resistive panel are taken at too little pressure.
final class TrimFilter: ContactFilter {
    private struct Track {
        var seen = 0
        /// The newest of the dropped samples, for a contact that has no other.
        var fallback = Contact(position: .zero)
        /// The newest samples, held back since they are dropped if the lift comes next.
        var held: [Contact] = []
        /// Whether it has landed on a sample that was meant to be dropped.
        var isProvisional = false
    }

    /// A still finger sends no more samples, so after this long it lands with the best that it has.
    private static var patience: Interval { .milliseconds(100) }

    private let first: Int
    private let last: Int
    private let wildDistance: Double
    /// Contacts that have not landed yet.
    private var waiting = ContactSet()
    private var tracks = ContactTable<Track>(repeating: Track())

    init(first: Int, last: Int, pointsPerMillimetre: Double, next: any ContactSink) {
        wildDistance = 10 * pointsPerMillimetre
        self.first = first
        self.last = last
        super.init(next: next)
    }

    override func landed(_ number: Int, _ contact: Contact) {
        waiting.insert(number)
        (tracks[number].seen, tracks[number].isProvisional) = (0, false)
        tracks[number].held.removeAll(keepingCapacity: true)
        moved(number, contact)
    }

    override func moved(_ number: Int, _ contact: Contact) {
        if tracks[number].seen < first {
            tracks[number].seen += 1
            tracks[number].fallback = contact
        } else {
            tracks[number].held.append(contact)
        }
        if tracks[number].held.count > last {
            let sample = tracks[number].held.removeFirst()
            if tracks[number].isProvisional && (sample.position - lastReport(of: number).position).length > wildDistance
            {
                cancel(number, because: .replaced)
            }
            tracks[number].isProvisional = false
            if reported.contains(number) { move(number, sample) } else { land(number, sample) }
            waiting.remove(number)
        }
        setTimer(number, to: waiting.contains(number) ? now + Self.patience : .never)
    }

    /// Fingers that were down together must not come out one after the other, so all land before any lifts.
    override func willLift(_ number: Int) {
        for other in waiting { timerFired(other) }
    }

    override func cancelled(_ number: Int, because reason: CancelReason) {
        if waiting.contains(number) { onOmission?(.cancelledEarly, now) }
        waiting.remove(number)
        cancel(number, because: reason)
    }

    override func timerFired(_ number: Int) {
        setTimer(number, to: .never)
        waiting.remove(number)
        tracks[number].isProvisional = tracks[number].held.isEmpty
        land(number, tracks[number].held.first ?? tracks[number].fallback)
    }
}
