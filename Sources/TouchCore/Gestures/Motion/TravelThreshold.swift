import TouchValues

enum TravelAxis: String, CaseIterable, Sendable {
    case any, horizontal, vertical

    /// The part of a vector that lies along it.
    func project(_ vector: Vector) -> Vector {
        Vector(x: self == .vertical ? 0 : vector.x, y: self == .horizontal ? 0 : vector.y)
    }

    func leads(in vector: Vector) -> Bool {
        let (across, along) = (abs(vector.x), abs(vector.y))
        return self == .any || (self == .horizontal ? across.reaches(along) : along.reaches(across))
    }

    /// What a gesture that begins after `distance` along this axis makes of a translation.
    func judge(_ translation: Vector, needing distance: Double) -> Action {
        guard translation.length.reaches(distance) else { return .none }
        guard distance == 0 || leads(in: translation) else {
            return .fail(.moved, Phrase("went {}", .direction(Direction(of: translation))))
        }
        return .claim(Phrase("moved {}", .length(translation.length)))
    }
}

/// How far, and along which axis, a finger travels before a gesture claims it.
struct TravelThreshold {
    var distance: Length
    var axis: TravelAxis

    static var landing: Self { Self(distance: .points(0), axis: .any) }

    var conflict: (keys: [String], message: String)? {
        guard axis != .any && distance.amount == 0 else { return nil }
        let message =
            "an 'axis' needs a 'min_distance' above 0, in which to tell the direction; raise it, or remove the axis"
        return (["axis", "min_distance"], message)
    }

    func isAlwaysReached(before other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        let own = metrics.points(distance)
        guard let theirs = other.traits.threshold else {
            return axis == .any && own <= (other as? SwipeOptions).map { metrics.points($0.minDistance) } ?? 0
        }
        let needed = metrics.points(theirs.distance)
        return own == needed ? hasBetterRank && (axis == .any || axis == theirs.axis) : own < needed && axis == .any
    }
}
