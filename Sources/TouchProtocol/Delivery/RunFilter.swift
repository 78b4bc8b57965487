import TouchValues

/// Decides for each run, as it starts, whether a client hears it. So a client gets no tails, and no run is cut off.
package struct RunFilter {
    /// How many steps of matching one moment's events may cost. Only patterns that are made to backtrack come near it.
    private static var matchingLimit: Int { 4_000_000 }

    package var subscription = Subscription() { didSet { matches = [:] } }
    /// Set once its patterns have cost more than any client may make the input wait.
    package private(set) var isTooCostly = false

    /// In order of id. A run that has ended has no phases, and stays until half have.
    private var followed: [(id: Int64, phases: CaseSet<Phase>?)] = []
    private var endedCount = 0
    /// What the patterns have said of regions' names.
    private var matches: [String: Bool] = [:]
    private var spent = (time: Instant.zero, steps: 0)

    package init() {}

    package mutating func admits(_ event: borrowing GestureEvent, from label: GestureLabel, to owner: Owner) -> Bool {
        let (id, phase, time) = (event.id, event.phase, event.time)
        if event.startsRun(of: label) {
            guard label.owner.isVisible(to: owner) && subscription.wants(label.type) else { return false }
            guard subscription.wants(region: label.region) ?? matchPatterns(label.region, at: time) else {
                return false
            }
            if !event.endsRun { followed.append((id, subscription.phases)) }
            return phase.isIn(subscription.phases)
        }
        let index = followed.partitionPoint { $0.id >= id }
        guard index < followed.count, followed[index].id == id, let phases = followed[index].phases else {
            return false
        }
        if event.endsRun { forget(at: index) }
        return phase.isIn(phases)
    }

    private mutating func forget(at index: Int) {
        if index == followed.count - 1 {
            followed.removeLast()
            return
        }
        (followed[index].phases, endedCount) = (nil, endedCount + 1)
        guard endedCount * 2 >= followed.count else { return }
        followed.removeAll { $0.phases == nil }
        endedCount = 0
    }

    private mutating func matchPatterns(_ name: String, at time: Instant) -> Bool {
        if let known = matches[name] { return known }
        guard !isTooCostly else { return false }
        let steps = subscription.patterns.reduce(0) { $0 + $1.cost(on: name) }
        spent = (time, (spent.time == time ? spent.steps : 0) + steps)
        isTooCostly = spent.steps > Self.matchingLimit
        let isMatch = !isTooCostly && subscription.patterns.contains { $0.matches(name) }
        if matches.count >= 256 { matches.removeAll(keepingCapacity: true) }
        matches[name] = isMatch
        return isMatch
    }
}
