/// A value for each contact number.
///
/// It cannot be copied and any number is in range, so using it needs neither the checks nor the retains of an array.
@usableFromInline
package struct ContactTable<Element>: ~Copyable {
    @usableFromInline let storage: UnsafeMutablePointer<Element>

    @inlinable package init(repeating value: Element) {
        storage = .allocate(capacity: ContactSet.capacity)
        storage.initialize(repeating: value, count: ContactSet.capacity)
    }

    @inlinable deinit {
        storage.deinitialize(count: ContactSet.capacity)
        storage.deallocate()
    }

    @inlinable package subscript(number: Int) -> Element {
        unsafeAddress { UnsafePointer(storage + number & (ContactSet.capacity - 1)) }
        unsafeMutableAddress { storage + number & (ContactSet.capacity - 1) }
    }
}
