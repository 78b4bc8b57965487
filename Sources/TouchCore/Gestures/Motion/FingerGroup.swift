import TouchValues

/// The fingers of one run, as its recognizer sees them.
final class FingerGroup {
    /// Every finger of the device.
    let all: Fingers
    /// Its contacts that are down.
    private(set) var contacts = ContactSet()
    /// The gesture's `fingers`.
    private(set) var limits = 1...1
    /// The kinds of motion of the run's multi-finger rivals, even of those that have since failed.
    var rivalMotions = MotionKinds()
    /// For the recognizer to feed and to read. It is here since its storage is reused from run to run.
    var velocity = VelocityTracker()
    private var starts: [(number: Int, position: SurfacePoint)] = []

    init(_ all: Fingers) { self.all = all }

    var now: Instant { all.now }
    var count: Int { contacts.count }
    var centroid: SurfacePoint { all.centroid(of: contacts) }
    var first: Contact { all[contacts.first ?? 0].contact }
    /// False if a pad only counts one of them, or its position is a guess.
    var areLocated: Bool { contacts.subtracting(all.located).isEmpty }
    /// Whether a finger has changed its position in this frame, and not only its pressure.
    var haveJustMoved: Bool { contacts.contains { all.formerPosition(of: $0) != all[$0].contact.position } }
    /// The farthest that any has been from where it landed.
    var farthestFromLanding: Double { contacts.reduce(0) { max($0, all[$1].squaredReach) }.squareRoot() }
    /// The finger that is nearest to its start, and how far from it that is.
    var nearestToStart: (position: SurfacePoint, distance: Double) {
        starts.reduce((.zero, .infinity)) { nearest, start in
            let position = all[start.number].contact.position
            let distance = (position - start.position).length
            return distance < nearest.1 ? (position, distance) : nearest
        }
    }
    /// The farthest that any is from its start, which is where it was when it joined the run.
    var farthestFromStart: Double {
        starts.reduce(0) { max($0, (all[$1.number].contact.position - $1.position).length) }
    }

    /// Whether the gesture can go on with these fingers.
    func isEnough(_ remaining: ContactSet) -> Bool { limits.contains(remaining.count) }

    /// Makes each finger's present position its start.
    func startAfresh() {
        for index in starts.indices { starts[index].position = all[starts[index].number].contact.position }
    }

    // MARK: For the arena

    func reset(limits: ClosedRange<Int>) {
        (contacts, self.limits, rivalMotions) = (ContactSet(), limits, MotionKinds())
        starts.removeAll(keepingCapacity: true)
        velocity.reset()
    }

    func add(_ number: Int) {
        contacts.insert(number)
        starts.append((number, all[number].contact.position))
    }

    func remove(_ numbers: ContactSet) {
        contacts.subtract(numbers)
        starts.removeAll { numbers.contains($0.number) }
    }
}
