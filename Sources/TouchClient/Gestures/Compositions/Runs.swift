/// The runs that some leaves have heard begin, and not yet end.
@MainActor
struct Runs {
    private var latest: [Int64: (event: GestureEvent, leaf: Leaf)] = [:]

    var isEmpty: Bool { latest.isEmpty }
    /// Whether there is any but a helper's.
    var hasGesture: Bool { latest.values.contains { !$0.leaf.isHelper } }

    /// Returns false for an event of a run whose start it has not been told.
    @discardableResult
    mutating func note(_ event: GestureEvent, for leaf: Leaf) -> Bool {
        guard event.startsRun || latest[event.id] != nil else { return false }
        latest[event.id] = event.endsRun ? nil : (event, leaf)
        return true
    }

    /// Tells the leaves that their runs are over.
    func cancel() {
        for (_, run) in latest.sorted(by: { $0.key < $1.key }) { run.leaf.receive(run.event.interrupted) }
    }
}
