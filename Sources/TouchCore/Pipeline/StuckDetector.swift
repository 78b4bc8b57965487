import TouchValues

/// `stuck_after`: finds the contacts that have stayed in one place for too long, such as a drop of water.
struct StuckDetector: ~Copyable {
    /// No contact is stuck before this. Moves leave it as it is, so it may pass with none being stuck.
    private(set) var deadline = Instant.never

    private let limit: Interval
    private let squaredTolerance: Double
    private var watched = ContactSet()
    /// Where each contact came to rest, and when.
    private var rests = ContactTable<(position: SurfacePoint, since: Instant)>(repeating: (.zero, .zero))
    /// Whether a contact is past the limit, and is spared only because a gesture is timing it.
    private var isSparing = false

    init(limit: Interval, _ metrics: SurfaceMetrics) {
        let tolerance = metrics.points(Thresholds.stuckTolerance)
        self.limit = limit
        squaredTolerance = tolerance * tolerance
    }

    /// Where a contact is, to within the tolerance.
    func position(of number: Int) -> SurfacePoint { rests[number].position }

    mutating func follow(_ frame: borrowing ContactFrame) {
        for number in frame.moved {
            let step = frame.contacts[number].position - rests[number].position
            if step.dot(step) > squaredTolerance { rests[number] = (frame.contacts[number].position, frame.time) }
        }
        // Any frame may have ended the gesture that was timing a contact.
        if isSparing { deadline = frame.time }
        guard frame.changesCount else { return }
        watched.subtract(frame.lifted.union(frame.cancelled))
        if watched.isEmpty {
            deadline = .never
            isSparing = false
        }
        for number in frame.landed {
            watched.insert(number)
            rests[number] = (frame.contacts[number].position, frame.time)
            deadline = min(deadline, frame.time + limit)
        }
    }

    /// Returns the contacts that are stuck now, and sets the next deadline. `timedUntil` says until when a gesture is
    /// timing a contact, if one is.
    mutating func takeStuck(at time: Instant, timedUntil: (Int) -> Instant?) -> ContactSet {
        var stuck = ContactSet()
        deadline = .never
        isSparing = false
        for number in watched {
            let due = rests[number].since + limit
            if due > time {
                deadline = min(deadline, due)
            } else if let end = timedUntil(number), end > time {
                deadline = min(deadline, end)
                isSparing = true
            } else {
                stuck.insert(number)
            }
        }
        watched.subtract(stuck)
        return stuck
    }
}
