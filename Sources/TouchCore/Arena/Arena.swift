import TouchValues

/// Recognizes the gestures of one device: frames and times go in, and events and the next deadline come out.
///
/// It knows no type of gesture, only their `Traits`. Each run that competes gets exactly one verdict: it wins, or it
/// fails. Each run that sends `began` ends exactly once. This file has what frames and timers do to runs;
/// `Arena+Arming` has what a landing does, `Arena+Verdicts` who wins, and `Arena+Scrolling` what moving content does.
package final class Arena {
    package let layout: Layout
    /// When `advance(to:)` next has work to do.
    package internal(set) var deadline = Instant.never

    let sink: any GestureSink
    let trace: Trace?
    let fingers = Fingers()

    /// Makes a change, at a time, to the arenas of the surface's other devices.
    var neighbours: ((Instant, (Arena) -> Void) -> Void)?

    /// Whether the surface is locked, as of the last landing or change.
    var isLocked = false

    /// The contacts that are down in some region, and their `ArenaContact`s by number.
    var down = ContactSet()
    var arenaContacts = ContactTable<ArenaContact?>(repeating: nil)
    /// The contacts that may be split thumbs.
    var unconfirmed = ContactSet()
    /// The contacts that landed on coasting content, and so can only scroll.
    var scrollOnly = ContactSet()
    /// The lists that a landing has stopped between two snap points.
    var interrupted: [Region] = []
    /// The contacts that have gone to the desktop instead.
    var givenUp = ContactSet()
    /// The runs under way, in order of rank.
    var runs: [Run] = []
    /// The runs that wait to win, in the order of their claims and then of rank.
    var claimants: [Run] = []
    /// The winners that keep their contacts from rivals.
    var holders: [Run] = []
    /// How many times a run has gone on to a further press.
    var furtherPresses = 0
    /// Whether anything that can decide a claim has happened since the last `settle()`.
    var isUnsettled = false

    /// During a landing: the runs that might take it.
    var concerned: [Run] = []

    /// Finished runs by type, and finished contacts, for reuse.
    var spareRuns = [[Run]](repeating: [], count: GestureType.allCases.count)
    var spareContacts: [ArenaContact] = []
    /// The contacts that have lifted or lost a run since the last `settle()`.
    private var untidy: [ArenaContact] = []

    package init(layout: Layout, sink: any GestureSink, trace: Trace? = nil) {
        (self.layout, self.sink, self.trace) = (layout, sink, trace)
    }

    var now: Instant { fingers.now }

    /// True when nothing of any earlier touch is left.
    package var isAtRest: Bool { runs.isEmpty && claimants.isEmpty && holders.isEmpty && down.isEmpty }

    /// Runs the timers that are due, each at its own time.
    package func advance(to time: Instant) {
        while deadline <= time && deadline != .never {
            fingers.now = max(now, deadline)
            for run in runs where run.deadline <= now && run.isListening {
                feed(.timer, to: run)
                // A recognizer that leaves its deadline in the past must not hang the loop.
                if run.deadline <= now { run.deadline = .never }
            }
            settle()
            confirmContacts()
        }
        fingers.now = max(now, time)
    }

    /// Applies a frame's cancellations, then all moves, then all lifts. Landings follow one by one, through `land`.
    package func apply(_ frame: borrowing ContactFrame) {
        if deadline <= frame.time { advance(to: frame.time) }
        fingers.now = max(now, frame.time)
        let cancelled = frame.cancelled.intersection(down)
        if !cancelled.isEmpty { cancel(cancelled) { frame.reasons[$0] } }
        let moved = frame.moved.intersection(down)
        if !moved.isEmpty { move(moved, to: frame.contacts) }
        let lifted = frame.lifted.intersection(down)
        if !lifted.isEmpty { lift(lifted) }
    }

    /// Cancels every gesture, and delivers those that were complete and only waiting. No timer runs first.
    package func cancelAll(because reason: CancelReason, at time: Instant) {
        fingers.now = max(now, time)
        while let list = interrupted.popLast() { snapAtOnce(list) }
        cancel(down) { _ in reason }
        for run in runs where run.finalReport == nil { fail(run, reason) }
        settle()
    }

    /// When the last of the gestures that are timing this contact will be done, if any is timing it.
    func timingEnd(of number: Int) -> Instant? {
        let timing = arenaContacts[number]?.runs.filter { $0.gesture.traits.timesStillFinger && $0.isListening }
        return timing?.map(\.deadline).filter { $0 != .never }.max()
    }

    /// How many repeats the runs under way would send if this much time passed.
    func repeats(within interval: Interval) -> Double {
        runs.filter(\.isListening).compactMap(\.gesture.traits.repetition).reduce(0) {
            $0 + min(interval, $1.longest).seconds / $1.period.seconds
        }
    }

    /// The next region that hears this one's contacts. A lock leaves out the ancestors of one that has `while_locked`.
    func parent(of region: Region) -> Region? {
        isLocked && region.parent?.worksWhileLocked != true ? nil : region.listeningParent
    }

    /// Cancels the runs of gestures that the layout, a lock or a modal region no longer allows. All others carry on.
    package func layoutChanged(because reason: CancelReason) {
        for run in runs where run.gesture.isRemoved { fail(run, reason) }
        withdraw(because: reason) { !$0.isEnabled || (isLocked && !$0.worksWhileLocked) }
        withdraw(because: .disabled, from: layout.isBlocked)
        for run in runs where run.needsStillRegion && hasLeftItsFingers(run) {
            fail(run, .moved, Phrase("its region has moved from under the finger"))
        }
        runs.sort { $0.gesture.rank < $1.gesture.rank }
        isUnsettled = true
        settle()
    }

    /// Cancels the runs of some regions, and takes their contacts from them.
    private func withdraw(because reason: CancelReason, from isOut: (Region) -> Bool) {
        for run in runs where isOut(run.gesture.region) { fail(run, reason) }
        for number in down {
            for region in arenaContacts[number]?.regions ?? [] where isOut(region) { region.contacts.remove(number) }
            arenaContacts[number]?.regions.removeAll(where: isOut)
        }
    }

    private func hasLeftItsFingers(_ run: Run) -> Bool {
        let region = run.gesture.region
        return region.frame != run.space.frame
            && run.contacts.contains { number in
                let position = fingers[number].contact.position
                return region.shape.distance(to: position).exceeds(region.slop) || region.isClipped(at: position)
            }
    }

    private func move(_ moved: ContactSet, to contacts: borrowing ContactTable<Contact>) {
        fingers.move(moved, to: contacts)
        // A loop over the array itself would retain it in each frame.
        for index in runs.indices {
            let run = runs[index]
            if run.contacts.overlaps(moved) && run.isListening { feed(.moved, to: run) }
        }
        if isUnsettled { settle() }
    }

    private func lift(_ lifted: ContactSet) {
        trace?.lifted(lifted, unconfirmed: unconfirmed, at: now)
        for run in runs where run.contacts.overlaps(lifted) && run.isListening {
            feed(.lifted(remaining: run.contacts.subtracting(lifted)), to: run)
        }
        // Winners come first, so that an event caused by a lift still counts that finger.
        decideClaims()
        // Users wait for what a lift does, and putting its runs away takes a quarter of the frame.
        sink.deliver()
        forget(lifted)
        for run in runs where run.contacts.overlaps(lifted) && run.stage != .over { release(lifted, from: run) }
        isUnsettled = true
        settle()
    }

    private func release(_ lifted: ContactSet, from run: Run) {
        run.fingers.remove(lifted)
        if run.isBetweenPresses {
            trace?.awaitsPress(run, at: now)
            if run.gesture.currentRun === run { run.gesture.currentRun = nil }
        }
        if run.stage == .holding && run.contacts.isEmpty { run.stage = .over }
        guard run.gesture.traits.pressCount == nil && run.finalReport == nil else { return }
        for arenaContact in run.arenaContacts where !arenaContact.isDown { arenaContact.runs.removeAll { $0 === run } }
        run.arenaContacts.removeAll { !$0.isDown }
    }

    /// Cancels contacts all at once, so that no gesture wins on one that is about to be cancelled too.
    private func cancel(_ contacts: ContactSet, because reason: (Int) -> CancelReason) {
        for number in contacts {
            for run in runs where run.contacts.contains(number) { fail(run, reason(number)) }
        }
        forget(contacts)
        settle()
    }

    private func forget(_ contacts: ContactSet) {
        down.subtract(contacts)
        unconfirmed.subtract(contacts)
        scrollOnly.subtract(contacts)
        givenUp.subtract(contacts)
        fingers.held.subtract(contacts)
        for number in contacts {
            guard let arenaContact = arenaContacts[number].take() else { continue }
            while let region = arenaContact.regions.popLast() { region.contacts.remove(number) }
            arenaContact.isDown = false
            tidyLater(arenaContact)
        }
    }

    private func tidyLater(_ arenaContact: ArenaContact) {
        if !arenaContact.needsTidying { untidy.append(arenaContact) }
        arenaContact.needsTidying = true
    }

    /// Decides the claims that can be decided, puts finished runs and contacts away, and finds the next deadline.
    func settle() {
        if isUnsettled { decideClaims() }
        if !interrupted.isEmpty { resumeSnapping() }
        for run in runs where run.stage == .over { putAway(run) }
        runs.removeAll { $0.stage == .over }
        claimants.removeAll { $0.stage != .claiming }
        holders.removeAll { $0.stage == .over }
        while let arenaContact = untidy.popLast() {
            arenaContact.runs.removeAll { $0.stage == .over }
            arenaContact.needsTidying = false
            if !arenaContact.isDown && arenaContact.runs.isEmpty { spareContacts.append(arenaContact) }
        }
        deadline = runs.reduce(.never) { $1.isListening ? min($0, $1.deadline) : $0 }
        for number in unconfirmed { deadline = min(deadline, confirmationTime(of: number)) }
        isUnsettled = false
    }

    private func putAway(_ run: Run) {
        while let arenaContact = run.arenaContacts.popLast() { tidyLater(arenaContact) }
        if run.gesture.currentRun === run { run.gesture.currentRun = nil }
        if run.gesture.continuedRun === run { run.gesture.continuedRun = nil }
        spareRuns[run.gesture.typeIndex].append(run)
    }
}
