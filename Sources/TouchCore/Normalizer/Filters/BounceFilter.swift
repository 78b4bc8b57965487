import TouchValues

/// `min_contact` and `debounce`. They are one filter, since a ghost must not outlast `min_contact` by being debounced,
/// and a bounce must not have to last `min_contact` before it rejoins its press.
final class BounceFilter: ContactFilter {
    private let minContact: Interval
    private let debounce: Interval
    private let rejoinDistance: Double

    /// One press can be several of the device's contacts, so presses have numbers of their own.
    private var numbers = NumberPool()
    private var presses = ContactTable<Int?>(repeating: nil)
    private var newest = ContactTable<Contact>(repeating: Contact(position: .zero))
    /// Presses whose lift `debounce` is holding back.
    private var lifting = ContactSet()

    init(_ settings: FilterSettings, pointsPerMillimetre: Double, next: any ContactSink) {
        minContact = settings.minContact
        debounce = settings.debounce
        rejoinDistance = 5 * pointsPerMillimetre
        super.init(next: next)
    }

    override func landed(_ number: Int, _ contact: Contact) {
        func distance(to press: Int) -> Double { (lastReport(of: press).position - contact.position).length }
        (newest[number], presses[number]) = (contact, nil)
        lifting = lifting.intersection(reported)
        if let press = lifting.min(by: { distance(to: $0) < distance(to: $1) }),
            !distance(to: press).exceeds(rejoinDistance)
        {
            lifting.remove(press)
            setOutputTimer(press, to: .never)
            presses[number] = press
            onOmission?(.bounce, now)
            move(press, contact)
        } else if minContact > .zero {
            setTimer(number, to: now + minContact)
        } else {
            admit(number)
        }
    }

    override func moved(_ number: Int, _ contact: Contact) {
        newest[number] = contact
        if let press = presses[number] { move(press, contact) }
    }

    override func lifted(_ number: Int) {
        guard let press = presses[number] else {
            onOmission?(.tooBrief, now)
            return ghosts += 1
        }
        guard debounce > .zero else { return lift(press) }
        lifting.insert(press)
        setOutputTimer(press, to: now + debounce)
    }

    override func cancelled(_ number: Int, because reason: CancelReason) {
        if let press = presses[number] { cancel(press, because: reason) } else { onOmission?(.cancelledEarly, now) }
    }

    override func timerFired(_ number: Int) { admit(number) }

    override func outputTimerFired(_ press: Int) {
        lifting.remove(press)
        lift(press)
    }

    private func admit(_ number: Int) {
        numbers.giveBack(numbers.taken.subtracting(reported))
        presses[number] = numbers.take()
        if let press = presses[number] { land(press, newest[number]) }
    }
}
