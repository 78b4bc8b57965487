/// A growable run of bytes that keeps its storage, so that reusing it allocates nothing.
package struct ByteBuffer: ~Copyable {
    var storage: UnsafeMutableRawPointer
    var capacity: Int
    var used = 0

    package init(capacity: Int = 1024) {
        self.capacity = max(capacity, 64)
        storage = .allocate(byteCount: self.capacity, alignment: 8)
    }

    deinit { storage.deallocate() }

    package var count: Int { used }
    package var isEmpty: Bool { used == 0 }
    var array: [UInt8] { Array(UnsafeRawBufferPointer(start: storage, count: used)) }
    package var text: String { withBytes { String(decoding: $0, as: UTF8.self) } }

    package func withBytes<Result, Failure>(
        _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
    ) throws(Failure) -> Result {
        try body(UnsafeRawBufferPointer(start: storage, count: used))
    }

    package mutating func append(byte: UInt8) {
        makeRoom(for: 1)
        storage.storeBytes(of: byte, toByteOffset: used, as: UInt8.self)
        used &+= 1
    }

    package mutating func append(_ literal: StaticString) {
        append(from: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    package mutating func append(_ other: borrowing ByteBuffer) {
        append(from: other.storage, count: other.used)
    }

    package mutating func append(bytes: [UInt8]) {
        bytes.withUnsafeBytes { if let start = $0.baseAddress { append(from: start, count: $0.count) } }
    }

    package mutating func insert(_ bytes: [UInt8], at place: Int) {
        let rest = Array(UnsafeRawBufferPointer(start: storage + place, count: used - place))
        used = place
        append(bytes: bytes)
        append(bytes: rest)
    }

    package mutating func append(text: String) {
        var text = text
        text.withUTF8 { if let start = $0.baseAddress { append(from: start, count: $0.count) } }
    }

    package mutating func removeAll() { used = 0 }

    /// The ranges are in ascending order, and do not overlap.
    package mutating func remove(_ ranges: [Range<Int>]) {
        guard var end = ranges.first?.lowerBound else { return }
        for (range, next) in zip(ranges, ranges.dropFirst().map(\.lowerBound) + [used]) {
            (storage + end).copyMemory(from: storage + range.upperBound, byteCount: next - range.upperBound)
            end += next - range.upperBound
        }
        used = end
    }

    /// Gives back the memory that a burst took.
    package mutating func shrink(to size: Int) {
        if capacity > size && used <= size { resize(to: size) }
    }

    mutating func append(from source: UnsafeRawPointer, count: Int) {
        makeRoom(for: count)
        (storage + used).copyMemory(from: source, byteCount: count)
        used &+= count
    }

    mutating func makeRoom(for count: Int) {
        if _slowPath(used &+ count > capacity) { resize(to: max(capacity &* 2, used &+ count)) }
    }

    @inline(never) mutating func resize(to size: Int) {
        let replacement = UnsafeMutableRawPointer.allocate(byteCount: size, alignment: 8)
        replacement.copyMemory(from: storage, byteCount: used)
        storage.deallocate()
        storage = replacement
        capacity = size
    }
}
