import TouchValues

/// The three things that several fingers can do together.
enum MotionKind: UInt8 {
    case travel, spread, turn
}

struct MotionKinds {
    private var bits: UInt8 = 0

    var isEmpty: Bool { bits == 0 }

    func contains(_ kind: MotionKind) -> Bool { bits & 1 << kind.rawValue != 0 }
    mutating func insert(_ kind: MotionKind) { bits |= 1 << kind.rawValue }
    mutating func formUnion(_ other: MotionKinds) { bits |= other.bits }
    mutating func remove(_ kind: MotionKind) { bits &= ~(1 << kind.rawValue) }
}

/// Tells which kind of motion fits what several fingers do.
///
/// Real fingers drift apart while they scroll, and slide and turn while they pinch, so a gesture of several fingers is
/// recognized only while no rival's kind of motion is larger than its own.
///
/// A finger that is reported late, or is pinned to the sensor's edge as it slides in, looks like the still thumb of a
/// pinch. So the comparison waits a little for such a finger, and starts afresh if it moves.
struct MotionFit {
    private enum State {
        /// Since the last landing, not every finger has moved yet.
        case starting(until: Instant, hasLaggard: Bool)
        /// `evidence` is how much of a motion there has to be, in points.
        case comparing(evidence: Double)
    }

    private let metrics: SurfaceMetrics
    private var travel: Travel
    private var twist: Twist
    private var state = State.comparing(evidence: 0)
    /// When a finger that is still has to be taken for one that means to be.
    private(set) var deadline = Instant.never

    init(_ fingers: FingerGroup, _ metrics: SurfaceMetrics) {
        (travel, twist, self.metrics) = (Travel(fingers), Twist(fingers), metrics)
    }

    var phrase: Phrase {
        Phrase(
            "moved {}, spread {}, turned {}", .length(amount(of: .travel)), .length(twist.spreadChange),
            .degrees(twist.angle))
    }

    mutating func update(_ input: Input, _ fingers: FingerGroup) {
        // What one finger did before a second came says nothing of what the two are doing.
        if case .landed = input, fingers.count == 2 { (travel, twist) = (Travel(fingers), Twist(fingers)) }
        if case .landed = input, fingers.count > 1 {
            fingers.startAfresh()
            state = .starting(until: fingers.now + Thresholds.lateFingerTime, hasLaggard: false)
        }
        guard !fingers.rivalMotions.isEmpty else { return }
        travel.update(input, fingers)
        twist.update(input, fingers)
        if case .starting(let until, let hadLaggard) = state {
            awaitLaggard(fingers, until: until, hadLaggard: hadLaggard)
        }
    }

    func favours(_ kind: MotionKind, _ fingers: FingerGroup) -> Bool {
        func isLarger(_ other: MotionKind) -> Bool {
            fingers.rivalMotions.contains(other) && amount(of: other).exceeds(amount(of: kind))
        }
        guard fingers.count > 1 && !fingers.rivalMotions.isEmpty else { return true }
        switch state {
        case .starting(_, hasLaggard: true): return false
        case .comparing(let evidence) where !amount(of: kind).reaches(evidence): return false
        case .starting, .comparing: return !(isLarger(.travel) || isLarger(.spread) || isLarger(.turn))
        }
    }

    private mutating func awaitLaggard(_ fingers: FingerGroup, until: Instant, hadLaggard: Bool) {
        let (slowest, most) = (fingers.nearestToStart, fingers.farthestFromStart)
        let jitter = metrics.points(Thresholds.lateFingerDistance)
        let interior = Rect(size: metrics.size).grown(by: -metrics.points(Thresholds.edgeWidth))
        let isPinned =
            !interior.contains(slowest.position) && slowest.distance <= most * 0.8
            && most < metrics.points(Thresholds.pinnedDistance)
        deadline = .never
        if slowest.distance >= jitter && !isPinned {
            if hadLaggard { (travel, twist) = (Travel(fingers), Twist(fingers)) }
            state = .comparing(evidence: hadLaggard ? metrics.points(Thresholds.freshEvidence) : 0)
        } else if fingers.now >= until && !isPinned {
            state = .comparing(evidence: 0)
        } else {
            state = .starting(until: until, hasLaggard: most - slowest.distance >= jitter)
            if fingers.now < until { deadline = until }
        }
    }

    /// How much of one kind of motion there has been, in points.
    private func amount(of kind: MotionKind) -> Double {
        switch kind {
        case .travel: travel.translation.length
        case .spread: abs(twist.spreadChange)
        // About the centroid the radius is half the spread, but then turning about a still thumb would tie with travel.
        case .turn: abs(twist.angle) * .pi / 180 * twist.spread * 2 / 3
        }
    }
}
