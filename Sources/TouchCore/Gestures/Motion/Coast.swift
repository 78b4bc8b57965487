import Glibc
import TouchValues

/// Content that goes on after the lift, and slows down by the same share in each moment.
struct Coast {
    /// How quickly the speed decays, per second.
    private static let friction = -log(Thresholds.coastingDecay) * 1000

    var velocity: Vector

    /// How far it would go before it is too slow, if nothing were in its way.
    var reach: Vector { velocity * (max(1 - Thresholds.coastingSpeeds.stop / velocity.length, 0) / Self.friction) }

    /// How many seconds it takes to go this far, or to stop if it does not get there.
    func time(toCover distance: Double) -> Double {
        let covered = min(distance, reach.length)
        return covered > 0 ? -log(1 - covered * Self.friction / velocity.length) / Self.friction : 0
    }

    /// Lets time pass, and returns how far it has gone.
    mutating func advance(by seconds: Double) -> Vector {
        let kept = exp(-Self.friction * seconds)
        defer { velocity = velocity * kept }
        return velocity * ((1 - kept) / Self.friction)
    }
}

/// Content that eases out to a given offset, as it does to snap.
struct Glide {
    let origin: Vector
    var target: Vector
    let start: Instant
    /// How long it takes, in seconds.
    var duration = Thresholds.glideTime.seconds

    /// Has it set off at the speed of the coast that it replaces, as far as the time that the coast would take allows.
    mutating func match(_ coast: Coast, whoseWayIs distance: Double) {
        let way = target - origin
        guard way.dot(coast.velocity) > 0 && way.length < 1.5 * coast.reach.length else { return }
        let smooth = max(3 * way.length / coast.velocity.length, Thresholds.coastingStep.seconds)
        duration = min(smooth, coast.time(toCover: distance) + duration)
    }

    func isOver(at time: Instant) -> Bool { remaining(at: time) == 0 }

    func offset(at time: Instant) -> Vector { target - (target - origin) * pow(remaining(at: time), 3) }

    func velocity(at time: Instant) -> Vector { (target - origin) * (3 * pow(remaining(at: time), 2) / duration) }

    /// The share of its time that is left.
    private func remaining(at time: Instant) -> Double { max(1 - (time - start).seconds / duration, 0) }
}
