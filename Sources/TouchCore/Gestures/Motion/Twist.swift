import Glibc
import TouchValues

/// How a group of fingers has spread and turned about its centroid. Neither jumps when fingers come or go.
struct Twist {
    private(set) var scale = 1.0
    /// How much the fingers' spread has changed, in points.
    private(set) var spreadChange = 0.0
    /// Degrees, clockwise and unbounded.
    private(set) var angle = 0.0
    /// The fingers' centroid and spread at the last update.
    private var pivot = SurfacePoint.zero
    private(set) var spread = 0.0

    /// Fingers closer than this have no spread to scale, and no direction to turn.
    private static var leastSpread: Double { 1e-3 }

    init(_ fingers: FingerGroup) { regroup(as: fingers.contacts, fingers.all) }

    /// Takes every input, so that it knows when the fingers are others.
    mutating func update(_ input: Input, _ fingers: FingerGroup) {
        switch input {
        case .moved: follow(fingers.contacts.intersection(fingers.all.located), fingers.all)
        case .landed: regroup(as: fingers.contacts, fingers.all)
        case .lifted(let remaining): regroup(as: remaining, fingers.all)
        case .timer, .won: break
        }
    }

    private mutating func regroup(as contacts: ContactSet, _ fingers: Fingers) {
        let located = contacts.intersection(fingers.located)
        pivot = fingers.centroid(of: located)
        spread = fingers.spread(of: located, about: pivot)
    }

    private mutating func follow(_ located: ContactSet, _ fingers: Fingers) {
        let center = fingers.centroid(of: located)
        let width = fingers.spread(of: located, about: center)
        spreadChange += width - spread
        if width > Self.leastSpread && spread > Self.leastSpread {
            // The least-squares turn, in which a finger near the centroid counts for little.
            var (cross, dot) = (0.0, 0.0)
            for number in located {
                let before = fingers.formerPosition(of: number) - pivot
                let after = fingers[number].contact.position - center
                cross += before.cross(after)
                dot += before.dot(after)
            }
            angle += atan2(cross, dot) * 180 / .pi
        }
        let ratio = max(width, Self.leastSpread) / max(spread, Self.leastSpread)
        // Fingers that start on one spot have no size to compare with.
        if spread > Self.leastSpread || scale != 1 { scale = min(max(scale * ratio, 1e-9), 1e9) }
        (pivot, spread) = (center, width)
    }
}
