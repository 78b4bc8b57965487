import TouchProtocol
import TouchValues

/// Keeps the daemon's scroll offsets and the program's bindings the same, also across a reconnection.
@MainActor
final class ScrollOffsets {
    private var bindings: [RegionKey: Binding<Point>?] = [:]
    /// The offsets as they were last agreed on.
    private var known: [RegionKey: Point] = [:]
    /// Those that the daemon has lost with its connection.
    private var lost: Set<RegionKey> = []

    /// Takes an offset from the daemon. Returns whether a binding has been set.
    func note(_ offset: Point, of key: RegionKey) -> Bool {
        guard let entry = bindings[key] else { return false }
        guard let binding = entry else {
            known[key] = offset
            return false
        }
        // An offset that the program has just set has yet to be sent, and comes after this one.
        guard binding.wrappedValue == known[key] ?? .zero, binding.wrappedValue != offset else { return false }
        binding.wrappedValue = offset
        // A binding may round, and sending that back would stop the scroll.
        known[key] = binding.wrappedValue
        return true
    }

    /// A `scrolled` line does not say whose region it is about. As in requests, the program's own comes first.
    func note(_ scroll: ScrollSummary) -> Bool {
        let own = RegionKey(name: scroll.region, isInFile: false)
        return note(Point(scroll.offset), of: bindings[own] == nil ? RegionKey(name: own.name, isInFile: true) : own)
    }

    func loseConnection() { lost = Set(known.keys) }

    /// Takes up the regions that scroll now, and returns the offsets that the daemon has to be told.
    func changes(in scrolls: [RegionKey: Binding<Point>?]) -> [(region: String, offset: Point)] {
        (bindings, known) = (scrolls, known.filter { scrolls[$0.key] != nil })
        defer { lost = [] }
        return scrolls.sorted { $0.key.name < $1.key.name }.compactMap { key, binding in
            let wanted = binding?.wrappedValue ?? known[key] ?? .zero
            let before = known.updateValue(wanted, forKey: key)
            return wanted == (lost.contains(key) ? .zero : before ?? .zero) ? nil : (key.name, wanted)
        }
    }
}
