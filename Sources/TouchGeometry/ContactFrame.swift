/// What happened to a device's contacts at one moment. Each contact has a number from 0 to 63 while it is down.
///
/// A stage fills the same frame again and again. It cannot be copied, so no receiver can make that allocate.
@usableFromInline
package struct ContactFrame: ~Copyable {
    @usableFromInline package var time = Instant.zero
    @usableFromInline package var moved = ContactSet()
    @usableFromInline package var lifted = ContactSet()
    @usableFromInline package var cancelled = ContactSet()
    /// In the order in which they landed.
    @usableFromInline package var landed: [Int] = []
    /// By number. These outlast the frame.
    @usableFromInline
    package var contacts = ContactTable<Contact>(repeating: Contact(position: .zero))
    package private(set) var reasons = ContactTable<CancelReason>(repeating: .shutdown)

    package init() { landed.reserveCapacity(ContactSet.capacity) }

    @inlinable package var isEmpty: Bool { moved.isEmpty && !changesCount }
    @inlinable package var changesCount: Bool { !(lifted.isEmpty && cancelled.isEmpty && landed.isEmpty) }

    package mutating func cancel(_ number: Int, because reason: CancelReason) {
        cancelled.insert(number)
        reasons[number] = reason
    }

    @inlinable @inline(__always) package mutating func begin(at time: Instant) {
        self.time = time
        (moved, lifted, cancelled) = (ContactSet(), ContactSet(), ContactSet())
        if !landed.isEmpty { landed.removeAll(keepingCapacity: true) }
    }
}

/// The next stage on a frame's way.
package protocol ContactSink: AnyObject {
    func receive(_ frame: borrowing ContactFrame)
}
