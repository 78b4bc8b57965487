import TouchValues

/// Decides which contacts belong to the touch that has woken a surface, and so are swallowed.
struct WakingTouch {
    /// The last moment at which a landing can be swallowed. Nil until a contact has woken the surface.
    private var end: Instant?
    /// How many swallowed contacts are down.
    private var count = 0
    private var lastLift: Instant?

    func includes(landingAt time: Instant) -> Bool {
        guard let end, time <= end else { return false }
        return count > 0 || lastLift.map { time - $0 <= Thresholds.wakingBounce } == true
    }

    /// Returns whether the contact is swallowed. `wakes` is true if it has found the surface idle.
    mutating func land(at time: Instant, wakes: Bool) -> Bool {
        guard wakes || includes(landingAt: time) else { return false }
        if wakes { end = time + Thresholds.longestWakingTouch }
        count += 1
        return true
    }

    /// Takes the lifts of contacts that were swallowed.
    mutating func lift(_ lifted: Int, at time: Instant) {
        count -= lifted
        lastLift = time
    }
}
