import TouchValues

/// Decides for each run, as it starts, whether a client hears it. So a client gets no tails, and no run is cut off.
package struct RunFilter {
    package var subscription = Subscription()
    private var followed: [(id: Int64, phases: PhaseSet)] = []

    package init() {}

    package mutating func admits(_ event: borrowing GestureEvent, from label: GestureLabel, to owner: Owner) -> Bool {
        let (id, phase) = (event.id, event.phase)
        if event.startsRun(of: label.type) {
            guard label.owner.isVisible(to: owner) && subscription.wants(label) else { return false }
            if !event.endsRun { followed.append((id, subscription.phases)) }
            return subscription.phases.contains(phase)
        }
        guard let index = followed.firstIndex(where: { $0.id == id }) else { return false }
        return (event.endsRun ? followed.remove(at: index) : followed[index]).phases.contains(phase)
    }
}
