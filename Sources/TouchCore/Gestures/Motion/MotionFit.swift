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
struct MotionFit {
    private var travel: Travel
    private var twist: Twist

    init(_ fingers: FingerGroup, _ metrics: SurfaceMetrics) { (travel, twist) = (Travel(fingers), Twist(fingers)) }

    var deadline: Instant { .never }

    var phrase: Phrase {
        Phrase(
            "moved {}, spread {}, turned {}", .length(amount(of: .travel)), .length(twist.spreadChange),
            .degrees(twist.angle))
    }

    @inline(__always) mutating func update(_ input: Input, _ fingers: FingerGroup) {
        // What one finger did before a second came says nothing of what the two are doing.
        if case .landed = input, fingers.count == 2 { (travel, twist) = (Travel(fingers), Twist(fingers)) }
        guard !fingers.rivalMotions.isEmpty else { return }
        travel.update(input, fingers)
        twist.update(input, fingers)
    }

    func favours(_ kind: MotionKind, _ fingers: FingerGroup) -> Bool {
        func isLarger(_ other: MotionKind) -> Bool {
            fingers.rivalMotions.contains(other) && amount(of: other).exceeds(amount(of: kind))
        }
        return fingers.count < 2 || !(isLarger(.travel) || isLarger(.spread) || isLarger(.turn))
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
