import TouchValues

/// One attempt of one gesture, from arming to its end. Runs are reused, so that landing allocates nothing.
package final class Run {
    enum Stage {
        case armed
        /// Recognized, but not yet allowed to win.
        case waiting
        /// Has begun, and reports its changes.
        case active
        /// Has ended, and keeps its contacts until they lift.
        case holding
        case over
    }

    /// The gesture in the current layout, which decides who wins.
    @exclusivity(unchecked) var gesture: Gesture
    /// The gesture as it was at arming, which decides what is reported, whatever is reloaded meanwhile.
    @exclusivity(unchecked) private(set) var original: Gesture
    @exclusivity(unchecked) var stage = Stage.over
    /// Set once `began` is sent.
    @exclusivity(unchecked) var id: Int64?
    @exclusivity(unchecked) var deadline = Instant.never
    @exclusivity(unchecked) var recognizedAt = Instant.never
    /// The last report sent, or the one that a run recognized for good is waiting to send.
    @exclusivity(unchecked) var lastReport: Report?
    @exclusivity(unchecked) var isRecognizedForGood = false

    /// Its contacts that are down.
    @exclusivity(unchecked) private(set) var contacts = ContactSet()
    /// Those, and the ones that have lifted.
    @exclusivity(unchecked) var claimed = ContactSet()
    @exclusivity(unchecked) private(set) var fingerCount = 0
    @exclusivity(unchecked) private(set) var armedAt = Instant.zero
    @exclusivity(unchecked) private(set) var firstLanding = Instant.zero
    @exclusivity(unchecked) private(set) var motion = Motion()
    @exclusivity(unchecked) var path = PathLength()
    /// The measures of its rivals, past and present, as a bit each.
    @exclusivity(unchecked) private var contested: UInt8 = 0
    @exclusivity(unchecked) private var landingSum = Vector.zero
    @exclusivity(unchecked) private var starts = ContactTable<SurfacePoint>(repeating: .zero)
    @exclusivity(unchecked) private var tracker = VelocityTracker()
    private let fingers: Fingers

    init(_ gesture: Gesture, fingers: Fingers) {
        self.gesture = gesture
        original = gesture
        self.fingers = fingers
    }

    // MARK: Following the fingers

    func arm(_ gesture: Gesture, with numbers: ContactSet, at time: Instant) {
        (self.gesture, original) = (gesture, gesture)
        (stage, id, lastReport, isRecognizedForGood) = (.armed, nil, nil, false)
        (armedAt, firstLanding, recognizedAt) = (time, time, .never)
        (contacts, claimed, fingerCount, landingSum, contested) = (ContactSet(), ContactSet(), 0, .zero, 0)
        for number in numbers { include(number) }
        tracker.reset()
        path = PathLength()
        if let measure = gesture.traits.measure {
            motion = Motion(of: contacts, fingers)
            tracker.add(motion.value(of: measure), at: time)
        }
        deadline = gesture.recognizer.deadline(of: self)
    }

    func take(_ number: Int) {
        if fingerCount == 1 { motion.travelledAlone = motion.translation }
        include(number)
        motion.regroup(as: contacts, fingers)
    }

    func release(_ lifted: ContactSet) {
        contacts.subtract(lifted)
        guard !isRecognizedForGood && original.traits.repetition == nil else { return }
        fingerCount = contacts.count
        motion.regroup(as: contacts, fingers)
    }

    @inline(__always) func follow(at time: Instant) {
        guard let measure = original.traits.measure else { return }
        motion.travel(with: contacts, fingers)
        if measure != .travel || (contested != 0 && stage == .armed) { motion.spreadAndTurn(with: contacts, fingers) }
        tracker.add(motion.value(of: measure), at: time)
    }

    private func include(_ number: Int) {
        let finger = fingers[number]
        contacts.insert(number)
        claimed.insert(number)
        fingerCount += 1
        starts[number] = finger.contact.position
        landingSum = landingSum + (finger.landing - .zero)
        firstLanding = min(firstLanding, finger.landedAt)
    }

    // MARK: What the arbiter asks

    var isUndecided: Bool { stage == .armed || stage == .waiting }
    var holdsContacts: Bool { (stage == .active || stage == .holding) && gesture.competes }

    /// Whether what any of these contacts does still matters to it.
    func isFollowing(_ numbers: ContactSet) -> Bool {
        contacts.overlaps(numbers) && stage != .holding && !isRecognizedForGood
    }

    func rivals(_ other: Run) -> Bool {
        self !== other && claimed.overlaps(other.claimed) && gesture.rivals(other.gesture)
    }

    func contest(_ measure: Measure) { contested |= 1 << measure.rawValue }

    /// The measure of a rival that fits the motion better than its own does.
    var betterFit: Measure? {
        guard contested != 0 && fingerCount > 1, let own = original.traits.measure else { return nil }
        for bit in Measure.travel.rawValue...Measure.turn.rawValue where contested & (1 << bit) != 0 {
            if let other = Measure(rawValue: bit), motion.amount(of: other).exceeds(motion.amount(of: own)) {
                return other
            }
        }
        return nil
    }

    // MARK: What recognizers ask

    var origin: SurfacePoint { original.origin }
    var centroid: SurfacePoint { fingers.centroid(of: contacts) }
    var landingCentroid: SurfacePoint { .zero + landingSum * (1 / Double(max(fingerCount, 1))) }
    var firstContact: Contact { fingers[contacts.first ?? 0].contact }
    var isLocated: Bool { contacts.subtracting(fingers.located).isEmpty }
    /// False if only the pressure changed.
    var hasJustTravelled: Bool { contacts.contains { fingers.formerPosition(of: $0) != fingers[$0].contact.position } }
    var farthestFromLanding: Double { contacts.reduce(0) { max($0, fingers[$1].squaredReach) }.squareRoot() }
    var farthestFromStart: Double { contacts.reduce(0) { max($0, (fingers[$1].contact.position - starts[$1]).length) } }

    func takes(_ count: Int) -> Bool { original.spec.fingers.contains(count) }

    func velocity(at time: Instant) -> Vector {
        let (measure, least) = (original.traits.measure, Thresholds.reversal)
        return tracker.velocity(
            at: time, reversal: measure == .spread ? least.spread : measure == .turn ? least.angle : least.travel)
    }
}
