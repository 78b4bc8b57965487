import TouchValues

/// What happened to a device's contacts at one moment. Each contact has a number from 0 to 63 while it is down.
///
/// A stage fills the same frame again and again. It cannot be copied, so no receiver can make that allocate.
package struct ContactFrame: ~Copyable {
    package var time = Instant.zero
    package var moved = ContactSet()
    package var lifted = ContactSet()
    package var cancelled = ContactSet()
    /// The contacts that have landed, in the order in which they did.
    package var landed: [Int] = []
    /// The contacts by number. They outlast the frame.
    package var contacts = ContactTable<Contact>(repeating: Contact(position: .zero))
    package private(set) var reasons = ContactTable<CancelReason>(repeating: .shutdown)

    package init() { landed.reserveCapacity(ContactSet.capacity) }

    package var isEmpty: Bool { moved.isEmpty && !changesCount }
    package var changesCount: Bool { !(lifted.isEmpty && cancelled.isEmpty && landed.isEmpty) }

    package mutating func cancel(_ number: Int, because reason: CancelReason) {
        cancelled.insert(number)
        reasons[number] = reason
    }

    package mutating func begin(at time: Instant) {
        self.time = time
        (moved, lifted, cancelled) = (ContactSet(), ContactSet(), ContactSet())
        if !landed.isEmpty { landed.removeAll(keepingCapacity: true) }
    }
}

/// The next stage on a frame's way.
package protocol ContactSink: AnyObject {
    func receive(_ frame: borrowing ContactFrame)
}
