import TouchValues

/// Recognizes the gestures of one device: frames and times go in, events and the next deadline come out.
///
/// It knows no type of gesture, only their `Traits`. Its promise: every run that begins ends exactly once.
package final class Arbiter {
    @exclusivity(unchecked) package internal(set) var layout: Layout
    /// When `advance(to:)` next has work to do.
    package var deadline: Instant { nextTimer }

    let sink: any GestureSink
    let trace: Trace?
    let fingers = Fingers()
    @exclusivity(unchecked) var now = Instant.zero
    @exclusivity(unchecked) private var nextTimer = Instant.never
    /// In order of rank.
    @exclusivity(unchecked) var runs: [Run] = []
    @exclusivity(unchecked) var spareRuns: [Run] = []
    @exclusivity(unchecked) var openSeries: [Series] = []
    @exclusivity(unchecked) var spareSeries: [Series] = []
    @exclusivity(unchecked) var membership: Membership
    /// Contacts that may be split thumbs. Only `touch` has heard of them.
    @exclusivity(unchecked) var unconfirmed = ContactSet()
    /// Whether a run has been recognized or has ended since the last `settle()`.
    @exclusivity(unchecked) var isUnsettled = false

    package init(layout: Layout, sink: any GestureSink, trace: Trace? = nil) {
        self.layout = layout
        self.sink = sink
        self.trace = trace
        membership = Membership(regionCount: layout.regions.count)
    }

    /// True when no trace of any earlier touch is left.
    package var isAtRest: Bool { runs.isEmpty && openSeries.isEmpty && membership.contacts.isEmpty }

    /// Runs the timers that are due, each at its own time.
    package func advance(to time: Instant) {
        while deadline <= time && deadline != .never {
            now = max(now, deadline)
            expireSeries()
            for run in runs where run.deadline <= now && run.isUndecided {
                run.deadline = .never
                judge(.timer, run)
            }
            settle()
            confirmContacts()
        }
        now = max(now, time)
    }

    /// Cancellations, then all moves, then all lifts. Landings follow one by one, through `land`.
    package func apply(_ frame: borrowing ContactFrame) {
        if deadline <= frame.time { advance(to: frame.time) }
        now = max(now, frame.time)
        let cancelled = frame.cancelled.intersection(membership.contacts)
        if !cancelled.isEmpty { cancel(cancelled) { frame.reasons[$0] } }
        let moved = frame.moved.intersection(membership.contacts)
        if !moved.isEmpty { move(moved, to: frame.contacts) }
        let lifted = frame.lifted.intersection(membership.contacts)
        if !lifted.isEmpty { lift(lifted) }
    }

    /// Cancels every gesture, and delivers the taps that were only waiting. No timer runs first.
    package func cancelAll(because reason: CancelReason, at time: Instant) {
        now = max(now, time)
        cancel(membership.contacts) { _ in reason }
        for run in runs where run.stage != .over { fail(run, .cancelled(reason)) }
        while let series = openSeries.first { close(series) }
        settle()
    }

    @inline(__always) private func move(_ moved: ContactSet, to contacts: borrowing ContactTable<Contact>) {
        fingers.move(moved, to: contacts)
        for index in runs.indices where runs[index].isFollowing(moved) {
            let run = runs[index]
            run.follow(at: now)
            judge(.moved, run)
        }
        if isUnsettled { settle() }
    }

    private func lift(_ lifted: ContactSet) {
        trace?.lifted(lifted, unconfirmed: unconfirmed, at: now)
        for run in runs where run.isFollowing(lifted) {
            judge(.lifted(remaining: run.contacts.subtracting(lifted).count), run)
        }
        giveUpRepetitions(on: lifted)
        // Winners come first, so that an event caused by a lift still counts that finger.
        crownWinners()
        membership.remove(lifted)
        for run in runs where run.contacts.overlaps(lifted) && run.stage != .over { run.release(lifted) }
        settle()
    }

    /// All at once, so that no gesture wins on a contact that is about to be cancelled too.
    private func cancel(_ contacts: ContactSet, because reason: (Int) -> CancelReason) {
        for number in contacts {
            for run in runs where run.contacts.contains(number) && run.stage != .over {
                fail(run, .cancelled(reason(number)))
            }
        }
        giveUpRepetitions(on: contacts)
        membership.remove(contacts)
        settle()
    }

    /// Lets the winners win, puts finished runs away, and finds the next deadline.
    func settle() {
        crownWinners()
        var next = Instant.never
        var kept = 0
        for index in runs.indices {
            let run = runs[index]
            if run.stage == .over || (run.stage == .holding && run.contacts.isEmpty) { continue }
            if run.isUndecided { next = min(next, run.deadline) }
            runs.swapAt(kept, index)
            kept += 1
        }
        while runs.count > kept { spareRuns.append(runs.removeLast()) }
        for series in openSeries { next = min(next, series.deadline) }
        unconfirmed = unconfirmed.intersection(membership.contacts)
        for number in unconfirmed { next = min(next, confirmationTime(of: number)) }
        nextTimer = next
        isUnsettled = false
    }
}
