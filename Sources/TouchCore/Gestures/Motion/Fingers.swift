import TouchValues

/// What each contact of a device has done since it landed, by contact number.
final class Fingers {
    struct Finger {
        var contact = Contact(position: .zero)
        /// Where it was before its last move.
        var previous = SurfacePoint.zero
        var landing = SurfacePoint.zero
        var landedAt = Instant.zero
        /// The square of the farthest that it has been from its landing.
        var squaredReach = 0.0
    }

    /// The time of the frame or the timer that is being handled.
    var now = Instant.zero
    /// The last reading of a live daemon's clock. It is well past `now` only while input is read late.
    var clock = Instant.zero
    private var table = ContactTable<Finger>(repeating: Finger())
    /// The contacts that the current frame moved.
    private(set) var moved = ContactSet()
    /// The contacts whose own position is known.
    private(set) var located = ContactSet()
    /// The contacts that landed without one of their coordinates.
    private(set) var estimated = ContactSet()

    /// The contacts that the desktop is waiting for.
    var held = ContactSet()

    subscript(number: Int) -> Finger { table[number] }

    func land(_ number: Int, _ contact: Contact) {
        table[number] = Finger(contact: contact, previous: contact.position, landing: contact.position, landedAt: now)
        if contact.isLocated && !contact.isEstimated { located.insert(number) } else { located.remove(number) }
        if contact.isEstimated { estimated.insert(number) } else { estimated.remove(number) }
    }

    func move(_ numbers: ContactSet, to contacts: borrowing ContactTable<Contact>) {
        moved = numbers
        for number in numbers {
            let travel = contacts[number].position - table[number].landing
            table[number].previous = table[number].contact.position
            table[number].contact = contacts[number]
            table[number].squaredReach = max(table[number].squaredReach, travel.dot(travel))
        }
    }

    /// Where a contact was before the current frame.
    func formerPosition(of number: Int) -> SurfacePoint {
        moved.contains(number) ? table[number].previous : table[number].contact.position
    }

    func centroid(of numbers: ContactSet) -> SurfacePoint {
        var sum = Vector.zero
        for number in numbers { sum = sum + (table[number].contact.position - .zero) }
        let count = Double(max(numbers.count, 1))
        return SurfacePoint(x: sum.x / count, y: sum.y / count)
    }

    /// Twice the mean distance from the centroid, which for two fingers is the distance between them.
    func spread(of numbers: ContactSet, about centroid: SurfacePoint) -> Double {
        var sum = 0.0
        for number in numbers { sum += (table[number].contact.position - centroid).length }
        return 2 * sum / Double(max(numbers.count, 1))
    }
}
