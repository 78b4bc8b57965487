import TouchGeometry

/// `trim`: drops each contact's first and last samples, which on a resistive panel are taken at too little pressure.
final class TrimFilter: ContactFilter {
    private struct Track {
        var seen = 0
        /// The newest of the dropped samples, for a contact that has no other.
        var fallback = Contact(position: .zero)
        /// Samples that may yet turn out to be the last.
        var held: [Contact] = []
    }

    /// A still finger sends no more samples, so after this long it lands with the best that it has.
    private static var patience: Interval { .milliseconds(100) }

    private let first: Int
    private let last: Int
    private var tracks = [Track](repeating: Track(), count: ContactSet.capacity)

    init(first: Int, last: Int, next: any ContactSink) {
        self.first = first
        self.last = last
        super.init(next: next)
    }

    override func landed(_ number: Int, _ contact: Contact) {
        tracks[number].seen = 0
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
            if reported.contains(number) { move(number, sample) } else { land(number, sample) }
        }
        setTimer(number, to: reported.contains(number) ? .never : now + Self.patience)
    }

    override func lifted(_ number: Int) {
        timerFired(number)
        lift(number)
    }

    override func cancelled(_ number: Int, because reason: CancelReason) {
        setTimer(number, to: .never)
        cancel(number, because: reason)
    }

    override func timerFired(_ number: Int) {
        setTimer(number, to: .never)
        if !reported.contains(number) { land(number, tracks[number].held.first ?? tracks[number].fallback) }
    }
}
