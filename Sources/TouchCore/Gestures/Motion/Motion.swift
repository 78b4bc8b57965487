import Glibc
import TouchValues

/// The three things that several fingers can do together.
enum Measure: UInt8 {
    case travel, spread, turn
}

/// What a group of fingers has done since a gesture was armed. Nothing in it jumps when fingers come or go.
struct Motion {
    private(set) var start = SurfacePoint.zero
    private(set) var translation = Vector.zero
    private(set) var scale = 1.0
    private(set) var spreadChange = 0.0
    /// Degrees, clockwise and unbounded.
    private(set) var angle = 0.0

    /// What one finger did before a second came, which says nothing of what the two are doing.
    var travelledAlone = Vector.zero

    /// The same fingers, as they were at the last update.
    private var centroid = SurfacePoint.zero
    private var pivot = SurfacePoint.zero
    private var spread = 0.0

    /// Fingers closer than this have no spread to scale, and no direction to turn.
    private static var leastSpread: Double { 1e-3 }

    init() {}

    init(of contacts: ContactSet, _ fingers: Fingers) {
        regroup(as: contacts, fingers)
        start = centroid
    }

    /// Goes on from here with other fingers.
    mutating func regroup(as contacts: ContactSet, _ fingers: Fingers) {
        let located = contacts.intersection(fingers.located)
        centroid = fingers.centroid(of: contacts)
        pivot = fingers.centroid(of: located)
        spread = fingers.spread(of: located, about: pivot)
    }

    mutating func travel(with contacts: ContactSet, _ fingers: Fingers) {
        let now = fingers.centroid(of: contacts)
        translation = translation + (now - centroid)
        centroid = now
    }

    @inline(never) mutating func spreadAndTurn(with contacts: ContactSet, _ fingers: Fingers) {
        let located = contacts.intersection(fingers.located)
        let center = fingers.centroid(of: located)
        let width = fingers.spread(of: located, about: center)
        spreadChange += width - spread
        if width > Self.leastSpread && spread > Self.leastSpread {
            // The least-squares turn, in which a finger near the centroid counts for little.
            var (cross, dot) = (0.0, 0.0)
            for number in located {
                let (before, after) = (
                    fingers.formerPosition(of: number) - pivot, fingers[number].contact.position - center
                )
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

    /// How much of each kind of motion there has been, in points.
    func amount(of measure: Measure) -> Double {
        switch measure {
        case .travel: (translation - travelledAlone).length
        case .spread: abs(spreadChange)
        // About the centroid the radius is half the spread, but then turning about a still thumb would tie with travel.
        case .turn: abs(angle) * .pi / 180 * spread * 2 / 3
        }
    }

    /// The value whose rate of change a gesture of this kind reports.
    func value(of measure: Measure) -> Vector {
        switch measure {
        case .travel: translation
        case .spread: Vector(x: scale, y: 0)
        case .turn: Vector(x: angle, y: 0)
        }
    }
}
