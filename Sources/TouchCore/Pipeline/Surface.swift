import TouchValues

/// A surface in force: what the file says of it, what clients have changed, and whether it is idle or locked.
package final class Surface {
    package private(set) var spec: SurfaceSpec
    package private(set) var activity = Activity.awake
    /// Nil unless it is locked, and `.never` for a lock that has no end.
    package private(set) var lockEnd: Instant?
    /// The file's regions first, then each client's.
    package internal(set) var lists: [RegionList]
    /// When it next dims, goes idle or unlocks.
    private(set) var deadline = Instant.never
    package internal(set) var landings = LandingCounts()
    /// Until when landings are ignored, since a modal region has appeared.
    var modalPauseEnd = Instant.zero

    private let output: any EventOutput
    /// How many contacts are down on all its devices, leaving out dead zones.
    private var contactCount = 0
    private var wakingTouch = WakingTouch()
    /// When it dims or goes idle, unless a contact lands first.
    private var idleDeadline = Instant.never

    init(_ spec: SurfaceSpec, output: any EventOutput, at time: Instant) {
        self.spec = spec
        self.output = output
        lists = [RegionList(spec.regions)]
        restartIdleTimer(at: time)
    }

    package var name: String { spec.name }
    package var isIdle: Bool { activity == .idle }
    package var isLocked: Bool { lockEnd != nil }

    /// Whether a contact that lands at this time would be swallowed.
    func swallows(at time: Instant) -> Bool {
        isIdle ? spec.settings.swallowsWake : wakingTouch.includes(landingAt: time)
    }

    func update(to replacement: SurfaceSpec, switches: [String: Bool], at time: Instant) {
        let (old, new) = (spec.settings, replacement.settings)
        spec = replacement
        lists[0] = RegionList(RegionIndex(replacement.regions), switches: switches, after: lists[0])
        landings.keep(onlyOf: lists[0])
        guard new.idleAfter != old.idleAfter || new.dimAfter != old.dimAfter else { return }
        // A surface that no longer goes idle must not swallow one more touch.
        setActivity((isIdle ? new.idleAfter : new.dimAfter) == .forever ? .awake : activity, at: time)
    }

    /// Returns false if the contact is swallowed.
    func admitContact(at time: Instant) -> Bool {
        contactCount += 1
        let isSwallowed = wakingTouch.land(at: time, wakes: isIdle && spec.settings.swallowsWake)
        setActivity(.awake, at: time)
        return !isSwallowed
    }

    func releaseContacts(_ count: Int, swallowed: Int, at time: Instant) {
        contactCount -= count
        if swallowed > 0 { wakingTouch.lift(swallowed, at: time) }
        if contactCount == 0 { restartIdleTimer(at: time) }
    }

    package func setIdle(_ idle: Bool, at time: Instant) { setActivity(idle ? .idle : .awake, at: time) }

    package func setActivity(_ new: Activity, at time: Instant) {
        let isChange = new != activity
        activity = new
        restartIdleTimer(at: time)
        if isChange { output.send(new.notice(of: name), at: time) }
    }

    /// Only `Engine.lock` may lock, since gestures have to be cancelled.
    func setLock(until end: Instant?, at time: Instant) {
        let isChange = (end != nil) != isLocked
        lockEnd = end
        deadline = min(idleDeadline, end ?? .never)
        if isChange { output.send(isLocked ? .locked(surface: name) : .unlocked(surface: name), at: time) }
    }

    /// Unlocks, dims or goes idle, as is due at the deadline.
    func fireTimer(at time: Instant) {
        if lockEnd == time { setLock(until: nil, at: time) }
        guard idleDeadline == time else { return }
        setActivity(activity == .awake && spec.settings.dimAfter != .forever ? .dim : .idle, at: time)
    }

    private func restartIdleTimer(at time: Instant) {
        let (dim, idle) = (spec.settings.dimAfter, spec.settings.idleAfter)
        var wait = activity == .awake ? min(dim, idle) : idle
        if activity == .dim && dim < idle && idle != .forever { wait.nanoseconds -= dim.nanoseconds }
        idleDeadline = isIdle || contactCount > 0 || wait == .forever ? .never : time + wait
        deadline = min(idleDeadline, lockEnd ?? .never)
    }
}
