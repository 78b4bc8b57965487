/// A value for each contact number.
///
/// It cannot be copied and any number is in range, so it needs none of the checks that an array would add to each frame.
package struct ContactTable<Element>: ~Copyable {
    let storage: UnsafeMutablePointer<Element>

    package init(repeating value: Element) {
        storage = .allocate(capacity: ContactSet.capacity)
        storage.initialize(repeating: value, count: ContactSet.capacity)
    }

    deinit {
        storage.deinitialize(count: ContactSet.capacity)
        storage.deallocate()
    }

    package subscript(number: Int) -> Element {
        unsafeAddress { UnsafePointer(storage + number & (ContactSet.capacity - 1)) }
        unsafeMutableAddress { storage + number & (ContactSet.capacity - 1) }
    }
}
