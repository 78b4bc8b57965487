/// A set of contact numbers, which iterates in ascending order.
package struct ContactSet: Equatable, Sequence, IteratorProtocol, Sendable {
    package static var capacity: Int { 64 }

    package var bits: UInt64

    package init(bits: UInt64 = 0) { self.bits = bits }
    package init(only number: Int) { bits = 1 &<< UInt64(truncatingIfNeeded: number) }

    package var isEmpty: Bool { bits == 0 }
    package var count: Int { bits.nonzeroBitCount }
    package var first: Int? { isEmpty ? nil : bits.trailingZeroBitCount }

    package func contains(_ number: Int) -> Bool { overlaps(ContactSet(only: number)) }
    package func overlaps(_ other: ContactSet) -> Bool { bits & other.bits != 0 }
    package func union(_ other: ContactSet) -> ContactSet { ContactSet(bits: bits | other.bits) }
    package func intersection(_ other: ContactSet) -> ContactSet { ContactSet(bits: bits & other.bits) }
    package func subtracting(_ other: ContactSet) -> ContactSet { ContactSet(bits: bits & ~other.bits) }

    package mutating func insert(_ number: Int) { bits |= ContactSet(only: number).bits }
    package mutating func remove(_ number: Int) { bits &= ~ContactSet(only: number).bits }
    package mutating func subtract(_ other: ContactSet) { bits &= ~other.bits }

    package func makeIterator() -> ContactSet { self }

    package mutating func next() -> Int? {
        guard bits != 0 else { return nil }
        defer { bits &= bits &- 1 }
        return bits.trailingZeroBitCount
    }
}
