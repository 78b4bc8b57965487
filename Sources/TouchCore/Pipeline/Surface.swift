import TouchValues

/// A surface in force: what the file says of it, what clients have changed, and whether it is idle.
package final class Surface {
    @exclusivity(unchecked) package private(set) var spec: SurfaceSpec
    @exclusivity(unchecked) package private(set) var isIdle = false
    /// The file's regions first, then each client's.
    package internal(set) var lists: [RegionList]
    /// When it goes idle, unless a contact lands first.
    @exclusivity(unchecked) private(set) var idleDeadline = Instant.never

    private let output: any EventOutput
    /// Of all its devices, leaving out dead zones.
    @exclusivity(unchecked) private var contactCount = 0
    @exclusivity(unchecked) private var isSwallowing = false

    init(_ spec: SurfaceSpec, output: any EventOutput, at time: Instant) {
        self.spec = spec
        self.output = output
        lists = [RegionList(spec.regions)]
        restartIdleTimer(at: time)
    }

    package var name: String { spec.name }

    func update(to replacement: SurfaceSpec, enabled: [String: Bool], at time: Instant) {
        let isTimerChanged = replacement.settings.idleAfter != spec.settings.idleAfter
        spec = replacement
        lists[0] = RegionList(replacement.regions, switches: enabled, after: lists[0])
        // A surface that no longer goes idle must not swallow one more touch.
        if isTimerChanged { setIdle(isIdle && replacement.settings.idleAfter != .forever, at: time) }
    }

    /// Returns false if the contact is swallowed.
    func admitContact(at time: Instant) -> Bool {
        contactCount += 1
        idleDeadline = .never
        if isIdle {
            isSwallowing = spec.settings.swallowsWake
            setIdle(false, at: time)
        }
        return !isSwallowing
    }

    func releaseContacts(_ count: Int, at time: Instant) {
        contactCount -= count
        guard contactCount == 0 else { return }
        isSwallowing = false
        restartIdleTimer(at: time)
    }

    package func setIdle(_ idle: Bool, at time: Instant) {
        let isChange = idle != isIdle
        isIdle = idle
        restartIdleTimer(at: time)
        if isChange { output.send(idle ? .idle(surface: name) : .wake(surface: name), at: time) }
    }

    private func restartIdleTimer(at time: Instant) {
        let after = spec.settings.idleAfter
        idleDeadline = isIdle || contactCount > 0 || after == .forever ? .never : time + after
    }
}
