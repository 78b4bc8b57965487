import TouchValues

/// Why a change was not made.
package struct ChangeError: Error {
    package enum Cause {
        case contradiction, invalidRegions, unknownRegion, unknownSurface, limit
    }

    package let cause: Cause
    package let message: String

    init(_ cause: Cause, _ message: String) { (self.cause, self.message) = (cause, message) }
}

/// What clients may change while the daemon runs. Each change is made whole, or not at all.
extension Engine {
    /// Switches regions. A name is one of the client's own regions if it has such a one, and otherwise the file's.
    package func setEnabled(enable: [String], disable: [String], reset: Bool, by owner: Owner, at time: Instant)
        throws(ChangeError)
    {
        if let both = Set(enable).intersection(disable).first {
            throw ChangeError(.contradiction, "\(both.quoted) is in both 'enable' and 'disable'")
        }
        typealias Switch = (surface: Surface, list: Int, name: String, isOn: Bool?)
        let visible = lists(visibleTo: owner)
        var switches: [Switch] = []
        for (surface, index) in visible where reset {
            switches += surface.lists[index].switches.keys.map { (surface, index, $0, nil) }
        }
        for (names, isOn) in [(enable, true), (disable, false)] {
            for name in Set(names) {
                let (surface, index) = try list(withRegion: name, among: visible)
                switches.append((surface, index, name, isOn))
            }
        }

        advance(to: time)
        // Only a layout that is there before the change can tell that a modal region has appeared.
        for surface in surfaces { pipeline(of: surface, at: time) }
        for (surface, index, name, isOn) in switches { surface.lists[index].switches[name] = isOn }
        for surface in surfaces {
            changeLayouts(of: surface, because: .disabled, at: time) { layout in
                for (_, index, name, isOn) in switches.lazy.filter({ $0.surface === surface }) {
                    let isOn = isOn ?? surface.lists[index].stated[name] ?? true
                    layout.setSwitch(ofRegion: name, of: surface.lists[index].owner, to: isOn)
                }
            }
        }
    }

    /// Locks surfaces until `end`, which may be `.never`, or with nil unlocks them.
    ///
    /// `reply` comes after the cancellations, and before the notices.
    package func lock(_ surfaces: [Surface], until end: Instant?, at time: Instant, reply: () -> Void = {}) {
        advance(to: time)
        for pipeline in allPipelines where end != nil && !pipeline.surface.isLocked {
            if surfaces.contains(where: { $0 === pipeline.surface }) { pipeline.lock(at: time) }
        }
        reply()
        for surface in surfaces { surface.setLock(until: end, at: time) }
    }

    /// The surface with this name, or without a name all of them.
    package func surfaces(named name: String?) throws(ChangeError) -> [Surface] {
        guard let name else { return surfaces }
        guard let surface = surfaces.first(where: { $0.name == name }) else {
            throw ChangeError(
                .unknownSurface,
                Spelling.unknown("surface", name, among: surfaces.map(\.name)))
        }
        return [surface]
    }

    /// The lists of regions that a client knows, each as a surface and a place among its lists. Its own come first.
    func lists(visibleTo owner: Owner) -> [(Surface, Int)] {
        [owner, .file].flatMap { owner in
            surfaces.flatMap { surface in
                surface.lists.indices.filter { surface.lists[$0].owner == owner }.map { (surface, $0) }
            }
        }
    }

    func list(withRegion name: String, among lists: [(Surface, Int)]) throws(ChangeError) -> (Surface, Int) {
        guard let found = lists.first(where: { $0.lists[$1].stated[name] != nil }) else {
            var known: [String] = []
            for (surface, place) in lists where known.count < 1000 {
                known += surface.lists[place].index.names(upTo: 500)
            }
            throw ChangeError(.unknownRegion, Spelling.unknown("region", name, among: known))
        }
        return found
    }

    func changeLayouts(
        of surface: Surface, because reason: CancelReason, at time: Instant, _ change: (Layout) -> Void
    ) {
        for pipeline in allPipelines where pipeline.surface === surface {
            pipeline.changeLayout(because: reason, at: time, change)
        }
    }
}
