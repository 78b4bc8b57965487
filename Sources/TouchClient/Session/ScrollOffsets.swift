/// Keeps the daemon's scroll offsets and the program's bindings the same, also across a reconnection.
@MainActor
final class ScrollOffsets {
    private var scrolls: [RegionKey: Scrolling] = [:]
    /// The offsets as they were last agreed on.
    private var known: [RegionKey: Point] = [:]
    /// The lists whose offsets the daemon has lost.
    private var lost: Set<RegionKey> = []
    /// The phase of each list that is not idle.
    private var phases: [RegionKey: ScrollPhase] = [:]

    /// Takes an offset from the daemon. Returns whether it has run code of the program's that may have changed anything.
    func note(_ offset: Point, of key: RegionKey) -> Bool {
        guard let scrolling = scrolls[key] else { return false }
        guard let binding = scrolling.offset else {
            known[key] = offset
            return false
        }
        // An offset that the program has just set has yet to be sent, and comes after this one.
        guard binding.wrappedValue == known[key] ?? .zero, binding.wrappedValue != offset else { return false }
        binding.wrappedValue = offset
        // A binding may round, and sending that back would stop the scroll.
        known[key] = binding.wrappedValue
        return !binding.isTracked
    }

    /// Takes a scroll's event. Returns whether it has run a handler.
    func note(_ event: GestureEvent, of key: RegionKey) -> Bool {
        let hasSet = event.offset.map { note($0, of: key) } ?? false
        let moving: ScrollPhase =
            event.fingers > 0
            ? .interacting : event.phase == .began || phases[key] == .animating ? .animating : .decelerating
        return enter(event.endsRun ? .idle : moving, key) || hasSet
    }

    /// Ends the scrolls under way, and notes that the daemon has lost the offsets of the program's own lists.
    func loseDaemon() {
        for key in phases.keys { _ = enter(.idle, key) }
        lose(inFile: false)
    }

    /// Notes that the daemon has lost the offsets of the program's own lists, or those of the file's.
    func lose(inFile: Bool) { lost.formUnion(known.keys.filter { $0.isInFile == inFile }) }

    /// Takes up the regions that scroll now, and returns the offsets that the daemon has to be told.
    func changes(in replacement: [RegionKey: Scrolling]) -> [(region: String, offset: Point, isAnimated: Bool)] {
        scrolls = replacement
        known = known.filter { scrolls[$0.key] != nil }
        defer { lost = [] }
        return scrolls.compactMap { key, scrolling in
            let wanted = scrolling.offset?.wrappedValue ?? known[key] ?? .zero
            let before = known.updateValue(wanted, forKey: key)
            guard wanted != (lost.contains(key) ? .zero : before ?? .zero) else { return nil }
            return (key.name, wanted, scrolling.isAnimated && before != nil && !lost.contains(key))
        }
        .sorted { $0.region < $1.region }
    }

    private func enter(_ phase: ScrollPhase, _ key: RegionKey) -> Bool {
        let old = phases[key] ?? .idle
        phases[key] = phase == .idle ? nil : phase
        let handlers = old == phase ? [] : scrolls[key]?.phaseHandlers ?? []
        for handler in handlers { handler(old, phase) }
        return !handlers.isEmpty
    }
}
