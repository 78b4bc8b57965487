import TouchProtocol
import TouchValues

/// Keeps the daemon's scroll offsets and the program's bindings the same, also across a reconnection.
@MainActor
final class ScrollOffsets {
    private var bindings: [RegionKey: Binding<Point>?] = [:]
    /// The offsets as they were last agreed on.
    private var known: [RegionKey: Point] = [:]
    /// Those that the daemon has lost.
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

    /// Takes the offsets of the file's lists, which may have moved while there was no connection.
    func note(_ status: Status) -> Bool {
        var seen: Set<String> = []
        // The file's regions come before the program's own of the same names.
        let changes = status.regions.filter { seen.insert($0.name).inserted }.map { region in
            region.offset.map { note(Point($0), of: RegionKey(name: region.name, isInFile: true)) } ?? false
        }
        return changes.contains(true)
    }

    /// The daemon has lost the offsets of the program's own lists, or those of the file's.
    func lose(inFile: Bool) { lost.formUnion(known.keys.filter { $0.isInFile == inFile }) }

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
