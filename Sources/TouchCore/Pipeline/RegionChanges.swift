import TouchValues

/// How the file's regions now differ from what the file says, by their names. A screen shows this state, so a daemon
/// that restarts has to take it up.
package struct RegionChanges: Equatable, Sendable {
    /// A control's value, and the `value` option that it had then. It is dropped if the file now says another.
    package struct Value: Equatable, Sendable {
        package var value: Double
        package var option: Double?

        package init(_ value: Double, option: Double?) {
            self.value = value
            self.option = option?.snapped
        }
    }

    package var values: [String: Value] = [:]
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
            for (name, control) in file.values where control.settled != control.spec.initialValue {
                changes.values[name] = RegionChanges.Value(control.settled, option: control.spec.value)
            }
        }
        return changes
    }

    /// Takes changes up, in an engine that has no device yet. Regions that have left the file are passed over.
    package func restore(_ changes: RegionChanges, at time: Instant = .zero) {
        for surface in surfaces {
            let file = surface.lists[0]
            surface.lists[0].switches = changes.switches.filter { file.stated[$0.key] == !$0.value }
            for (name, content) in file.scrolls { content.offset = content.clamped(changes.offsets[name] ?? .zero) }
            for (name, control) in file.values {
                if let saved = changes.values[name], saved.option == control.spec.value?.snapped {
                    control.set(saved.value)
                }
            }
        }
        // A layout that was placed before this has the file's own switches.
        injected = []
        for surface in surfaces { _ = fitPositions(on: surface, at: time) }
    }
}
