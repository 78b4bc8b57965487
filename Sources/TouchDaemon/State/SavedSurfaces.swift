import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// `surfaces.json`: which surfaces are dim, idle or locked, and which have had a touchscreen. It outlasts a reboot.
package struct SavedSurfaces: Equatable {
    private let activities: [String: Activity]
    /// When each lock ends, on the engine's clock.
    private let locks: [String: Instant]
    private let screens: [String: String]

    init(of engine: Engine) {
        activities = engine.surfaces.reduce(into: [:]) { $0[$1.name] = $1.activity }
        locks = engine.surfaces.reduce(into: [:]) { $0[$1.name] = $1.lockEnd }
        screens = engine.screens
    }

    /// When the first timed lock ends.
    var firstLockEnd: Instant { locks.values.min() ?? .never }

    /// `time` is the engine's.
    func json(at time: Instant) -> JSON {
        func names(_ activity: Activity) -> JSON { JSON(activities.filter { $0.value == activity }.keys.sorted()) }
        let locks = locks.map { name, end -> (key: String, value: JSON) in
            let left = (end - time).seconds
            return (name, end == .never ? [:] : ["ends": JSON(Clock.now.seconds + left), "left": JSON(left)])
        }
        return [
            "boot": JSON(ThisProcess.bootID), "idle": names(.idle), "dim": names(.dim), "locked": .object(locks),
            "touchscreen": .object(screens.map { ($0.key, JSON($0.value)) }),
        ]
    }

    package static func restore(_ saved: JSON, into engine: Engine, withLocks: Bool, at time: Instant) {
        func names(_ key: String) -> [String] { saved[key]?.items?.compactMap(\.string) ?? [] }
        for entry in saved["touchscreen"]?.entries ?? [] { engine.screens[entry.key] = entry.value.string }
        for surface in engine.surfaces {
            if names("dim").contains(surface.name) { surface.setActivity(.dim, at: time) }
            if names("idle").contains(surface.name) { surface.setActivity(.idle, at: time) }
            guard withLocks, let lock = saved["locked"]?[surface.name] else { continue }
            let left = timeLeft(of: lock, isSameBoot: saved.isOfThisBoot)
            if left > .zero { engine.lock([surface], until: time + left, at: time) }
        }
    }

    /// The wall clock is set after each boot of a board that has no clock of its own, so it cannot time a lock. The
    /// monotonic clock does, and across a reboot the lock has what it had left.
    private static func timeLeft(of lock: JSON, isSameBoot: Bool) -> Interval {
        guard let left = lock["left"]?.number else { return .forever }
        if isSameBoot, let end = lock["ends"]?.number { return Interval(seconds: min(end - Clock.now.seconds, left)) }
        // 0.2.0 wrote the end on the wall clock, and wrote `left` only once.
        return Interval(seconds: min(lock["until"]?.number.map { $0 - Clock.wallTime } ?? left, left))
    }
}

extension JSON {
    /// For a file of the state folder: whether it was written since the machine started.
    var isOfThisBoot: Bool { self["boot"]?.string.map { $0 == ThisProcess.bootID } ?? false }
}
