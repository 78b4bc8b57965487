import TouchValues

/// What all filters share: a frame to fill for the next stage, and timers for each contact.
///
/// A subclass overrides what can happen to a contact, and `timerFired`.
class ContactFilter: ContactSink {
    /// The contacts that the next stage takes to be down.
    private(set) var reported = ContactSet()
    private(set) var deadline = Instant.never
    private(set) var now = Instant.zero
    /// How many contacts it has dropped whole.
    var ghosts = 0
    var onOmission: OmissionHandler?

    private var output = ContactFrame()
    /// By the number of the contact that comes in. Its lift or cancellation stops it.
    private var timers = Timers()
    /// By the number of the contact that goes out, which may outlast the one that came in.
    private var outputTimers = Timers()
    private let next: any ContactSink

    init(next: any ContactSink) { self.next = next }

    func landed(_ number: Int, _ contact: Contact) { land(number, contact) }
    func moved(_ number: Int, _ contact: Contact) { move(number, contact) }
    /// Called for all of a frame's lifts before any of them.
    func willLift(_ number: Int) {}
    func lifted(_ number: Int) { lift(number) }
    func cancelled(_ number: Int, because reason: CancelReason) { cancel(number, because: reason) }
    func timerFired(_ number: Int) {}
    func outputTimerFired(_ number: Int) {}

    final func receive(_ frame: borrowing ContactFrame) {
        step(at: frame.time) {
            for number in frame.cancelled {
                timers.set(number, to: .never)
                cancelled(number, because: frame.reasons[number])
            }
            for number in frame.moved { moved(number, frame.contacts[number]) }
            for number in frame.lifted { willLift(number) }
            for number in frame.lifted {
                timers.set(number, to: .never)
                lifted(number)
            }
            for number in frame.landed { landed(number, frame.contacts[number]) }
        }
    }

    final func fireTimers() {
        step(at: deadline) {
            while let number = timers.takeDue(at: now) { timerFired(number) }
            while let number = outputTimers.takeDue(at: now) { outputTimerFired(number) }
        }
    }

    /// Cancels the contacts that this filter keeps down after the device has lifted them.
    final func cancelRemaining(because reason: CancelReason, at time: Instant) {
        step(at: time) {
            timers.stopAll()
            outputTimers.stopAll()
            for number in reported { cancel(number, because: reason) }
        }
    }

    // MARK: For subclasses

    final func setTimer(_ number: Int, to time: Instant) { timers.set(number, to: time) }
    final func setOutputTimer(_ number: Int, to time: Instant) { outputTimers.set(number, to: time) }

    final func land(_ number: Int, _ contact: Contact) {
        reported.insert(number)
        output.contacts[number] = contact
        output.landed.append(number)
    }

    final func move(_ number: Int, _ contact: Contact) {
        guard reported.contains(number) && contact != output.contacts[number] else { return }
        output.contacts[number] = contact
        if !output.landed.contains(number) { output.moved.insert(number) }
    }

    final func lift(_ number: Int) {
        guard reported.contains(number) else { return }
        // Within a frame, lifts come before landings.
        if output.landed.contains(number) { flush() }
        reported.remove(number)
        output.lifted.insert(number)
    }

    final func cancel(_ number: Int, because reason: CancelReason) {
        guard reported.contains(number) else { return }
        reported.remove(number)
        output.cancel(number, because: reason)
    }

    final func lastReport(of number: Int) -> Contact { output.contacts[number] }

    private func step(at time: Instant, _ work: () -> Void) {
        now = max(now, time)
        output.begin(at: now)
        work()
        flush()
        deadline = min(timers.earliest, outputTimers.earliest)
    }

    private func flush() {
        if !output.isEmpty { next.receive(output) }
        output.begin(at: now)
    }
}
