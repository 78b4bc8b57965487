/// A set of contact numbers, which iterates in ascending order.
@usableFromInline
package struct ContactSet: Equatable, Sequence, IteratorProtocol, Sendable {
    @inlinable package static var capacity: Int { 64 }

    @usableFromInline package var bits: UInt64

    @inlinable package init(bits: UInt64 = 0) { self.bits = bits }
    @inlinable package init(only number: Int) { bits = 1 &<< UInt64(truncatingIfNeeded: number) }

    @inlinable package var isEmpty: Bool { bits == 0 }
    @inlinable package var count: Int { bits.nonzeroBitCount }
    @inlinable package var first: Int? { isEmpty ? nil : bits.trailingZeroBitCount }

    @inlinable package func contains(_ number: Int) -> Bool { overlaps(ContactSet(only: number)) }
    @inlinable package func overlaps(_ other: ContactSet) -> Bool { bits & other.bits != 0 }
    @inlinable package func union(_ other: ContactSet) -> ContactSet { ContactSet(bits: bits | other.bits) }
    @inlinable package func intersection(_ other: ContactSet) -> ContactSet { ContactSet(bits: bits & other.bits) }
    @inlinable package func subtracting(_ other: ContactSet) -> ContactSet { ContactSet(bits: bits & ~other.bits) }

    @inlinable package mutating func insert(_ number: Int) { bits |= ContactSet(only: number).bits }
    @inlinable package mutating func remove(_ number: Int) { bits &= ~ContactSet(only: number).bits }
    @inlinable package mutating func subtract(_ other: ContactSet) { bits &= ~other.bits }

    @inlinable package func makeIterator() -> ContactSet { self }

    @inlinable package mutating func next() -> Int? {
        guard bits != 0 else { return nil }
        defer { bits &= bits &- 1 }
        return bits.trailingZeroBitCount
    }
}
