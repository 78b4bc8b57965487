import TouchValues

/// One attempt at one gesture, from arming to its end: a recognizer, and what the arena knows of it.
///
/// Runs are reused, so that a landing allocates nothing.
package final class Run {
    enum Stage {
        case armed
        /// It has claimed its contacts, and has no verdict yet.
        case claiming
        /// It has won, or is an observer.
        case active
        /// It has ended, and keeps its contacts until they lift.
        case holding
        case over
    }

    let recognizer: AnyRecognizer
    let fingers: FingerGroup
    private(set) var gesture: Gesture
    /// The region's frame and the space's corner at arming. They decide what is reported, whatever changes meanwhile.
    private(set) var space: (frame: Rect, origin: SurfacePoint)
    var stage = Stage.armed
    var deadline = Instant.never
    /// The contacts on which it can win or lose. Some may have lifted.
    var arenaContacts: [ArenaContact] = []
    /// Among multi-tap runs, the lower began with an earlier tap. All other runs have the highest.
    var seniority = 0

    var claim: (time: Instant, reason: Phrase)?
    /// The type of the rivals that its claim comes after, if it has asked for that.
    var defersTo: GestureType?
    /// The report of a final claim.
    var finalReport: Report?
    /// The id of its events, once the first has been sent.
    private(set) var id: Int64?
    private var lastReport: Report?

    fileprivate init(_ recognizer: AnyRecognizer, _ start: RunStart) {
        self.recognizer = recognizer
        (fingers, gesture, space) = (start.fingers, start.gesture, (start.region.frame, start.origin))
    }

    fileprivate func reuse(_ start: RunStart) {
        (gesture, space, stage) = (start.gesture, (start.region.frame, start.origin), .armed)
        claim = nil
        defersTo = nil
        finalReport = nil
        id = nil
        lastReport = nil
    }

    var contacts: ContactSet { fingers.contacts }
    var isUndecided: Bool { stage == .armed || stage == .claiming }
    /// Whether it waits for its next press.
    var isBetweenPresses: Bool { stage == .armed && contacts.isEmpty && gesture.presses > 1 }
    /// Whether its recognizer still hears of its fingers.
    var isListening: Bool { stage != .holding && stage != .over && finalReport == nil }

    /// Whether it fails when its region moves from under its finger. A control does until it has won.
    var needsStillRegion: Bool {
        let traits = gesture.traits
        let isStationary = traits.isStationary || (traits.isControl && !traits.scrolls && isUndecided)
        return isStationary && isListening && !gesture.isCriticalButton
    }

    /// For two runs that share a contact. Overlapping attempts at one gesture are rivals even if it is simultaneous.
    func rivals(_ other: Run) -> Bool {
        self !== other && (gesture === other.gesture || gesture.rivals(other.gesture))
    }

    /// For two runs that share a contact: whether this one's claim has to wait for the other's verdict.
    func waits(for other: Run) -> Bool {
        guard other.isUndecided else { return false }
        guard other.gesture.typeIndex == gesture.typeIndex else {
            return defersTo != nil && defersTo == other.gesture.spec.type && rivals(other)
        }
        guard rivals(other) else { return false }
        if (defersTo == nil) != (other.defersTo == nil) { return defersTo != nil }
        return other.seniority == seniority ? other.gesture.goesBefore(gesture) : other.seniority < seniority
    }

    func send(_ phase: Phase, reason: CancelReason? = nil, to sink: any GestureSink) {
        let report = finalReport ?? recognizer.report()
        if phase.isChange && report == lastReport { return }
        let id = id ?? sink.nextID()
        (self.id, lastReport) = (id, report)
        let event = GestureEvent(
            phase: phase, reason: reason, id: id, time: fingers.now, fingers: report.fingers,
            location: report.position - space.origin, global: report.position,
            unit: space.frame.unitPoint(of: report.position), details: report.details)
        sink.send(event, from: gesture.label)
    }
}

/// What a recognizer is made from, beside its options.
package struct RunStart {
    let gesture: Gesture
    let fingers: FingerGroup
    let metrics: SurfaceMetrics
    /// The top left corner of the gesture's `space`.
    let origin: SurfacePoint
    /// A finished run of the same type, whose `fingers` these are.
    let spare: Run?
    /// The offset to move to, for a run that scrolls with no finger.
    let destination: Vector?

    var region: Region { gesture.region }

    /// Whether a list that hears the region's contacts meets a condition.
    func isInList(where condition: (ScrollPosition) -> Bool) -> Bool {
        var next: Region? = region
        while let region = next {
            if let content = region.scroll, condition(content) { return true }
            next = region.listeningParent
        }
        return false
    }

    func makeRun<Machine: Recognizer>(_ recognizer: Machine) -> Run {
        guard let run = spare, run.recognizer.replace(with: recognizer) else {
            return Run(AnyRecognizer(recognizer, fingers), self)
        }
        run.reuse(self)
        return run
    }
}
