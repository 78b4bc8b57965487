import TouchValues

/// `stuck_after`: cancels a contact that has stayed in one place for too long, such as a drop of water or a lost release.
final class StuckFilter: ContactFilter {
    private let limit: Interval
    /// What is stuck may still jitter.
    private let tolerance: Double
    private var anchors = ContactTable<SurfacePoint>(repeating: .zero)

    init(limit: Interval, pointsPerMillimetre: Double, next: any ContactSink) {
        self.limit = limit
        tolerance = pointsPerMillimetre
        super.init(next: next)
    }

    override func landed(_ number: Int, _ contact: Contact) {
        anchor(number, at: contact.position)
        land(number, contact)
    }

    override func moved(_ number: Int, _ contact: Contact) {
        if (contact.position - anchors[number]).length > tolerance { anchor(number, at: contact.position) }
        move(number, contact)
    }

    override func timerFired(_ number: Int) { cancel(number, because: .stuck) }

    private func anchor(_ number: Int, at position: SurfacePoint) {
        anchors[number] = position
        setTimer(number, to: now + limit)
    }
}
