import TouchValues

/// How the file's regions now differ from what the file says, by their names. A screen shows this state, so a daemon
/// that restarts has to take it up.
package struct RegionChanges: Equatable, Sendable {
    package var switches: [String: Bool] = [:]
    package var offsets: [String: Vector] = [:]

    package init() {}
}

extension Engine {
    package var changes: RegionChanges {
        var changes = RegionChanges()
        for file in surfaces.map({ $0.lists[0] }) {
            for (name, isOn) in file.switches where isOn != file.stated[name] { changes.switches[name] = isOn }
            for (name, content) in file.scrolls where content.offset != .zero { changes.offsets[name] = content.offset }
        }
        return changes
    }

    /// For an engine that has no device yet. Regions that have left the file are passed over.
    package func restore(_ changes: RegionChanges) {
        for surface in surfaces {
            let file = surface.lists[0]
            surface.lists[0].switches = changes.switches.filter { file.stated[$0.key] == !$0.value }
            for (name, content) in file.scrolls { content.offset = content.clamped(changes.offsets[name] ?? .zero) }
        }
    }
}
