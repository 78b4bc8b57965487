import TouchValues

/// A contact that the desktop may get, and what it has done while it was held.
final class PassingContact {
    /// The most steps that are kept. At this many, every other move is dropped.
    static var stepLimit: Int { 256 }

    let id: Int
    let number: Int
    let landedAt: Instant
    let isPen: Bool
    /// The contact's place in the arena, while a gesture may want it.
    var arenaContact: ArenaContact?
    /// The last gesture that it was held for.
    var heldFor: Gesture?
    /// The contacts that were down when it landed. Their fates are decided before its own.
    var neighbours: [PassingContact] = []
    var isDown = true
    var isOnTwin = false
    private(set) var latest: TwinTouch

    private var steps: [TwinStep]
    /// Where the last recorded move was, and the move since then that was too small to record.
    private var anchor: SurfacePoint
    private var unrecorded: TwinStep?

    init(id: Int, number: Int, _ contact: Contact, _ touch: TwinTouch, at time: Instant) {
        (self.id, self.number, landedAt, isPen) = (id, number, time, contact.tool == .pen)
        (latest, anchor) = (touch, contact.position)
        steps = [TwinStep(time: time, change: .land(touch), contact: id)]
    }

    /// Returns whether any value has changed.
    func move(to touch: TwinTouch) -> Bool {
        defer { latest = touch }
        return !touch.hasValues(of: latest)
    }

    /// Moves under `jitter` are not recorded, so that they make a rest.
    func record(move step: TwinStep, to position: SurfacePoint, jitter: Double) {
        unrecorded = step
        guard (position - anchor).length >= jitter else { return }
        (anchor, unrecorded) = (position, nil)
        record(step)
    }

    func record(_ step: TwinStep) {
        // At the end of the rest, so that it does not make two rests of one.
        if let move = unrecorded.take() { steps.append(TwinStep(time: step.time, change: move.change, contact: id)) }
        if steps.count >= Self.stepLimit {
            steps = steps.enumerated().filter { $0.offset % 2 == 0 || !$0.element.isMove }.map(\.element)
        }
        steps.append(step)
    }

    var hasRoom: Bool { steps.count { !$0.isMove } < Self.stepLimit / 4 }

    func takeSteps() -> [TwinStep] {
        defer { (steps, unrecorded, neighbours, arenaContact) = ([], nil, [], nil) }
        return steps + (unrecorded.map { [$0] } ?? [])
    }
}
