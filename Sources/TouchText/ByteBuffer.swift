/// A growable run of bytes that keeps its storage, so that reusing it allocates nothing.
@usableFromInline
package struct ByteBuffer: ~Copyable {
    @usableFromInline var storage: UnsafeMutableRawPointer
    @usableFromInline var capacity: Int
    @usableFromInline var used = 0

    package init(capacity: Int = 1024) {
        self.capacity = max(capacity, 64)
        storage = .allocate(byteCount: self.capacity, alignment: 8)
    }

    deinit { storage.deallocate() }

    @inlinable package var count: Int { used }
    @inlinable package var isEmpty: Bool { used == 0 }
    package var text: String { withBytes { String(decoding: $0, as: UTF8.self) } }

    @inlinable package func withBytes<Result, Failure>(
        _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
    ) throws(Failure) -> Result {
        try body(UnsafeRawBufferPointer(start: storage, count: used))
    }

    @inlinable @inline(__always) package mutating func append(byte: UInt8) {
        makeRoom(for: 1)
        storage.storeBytes(of: byte, toByteOffset: used, as: UInt8.self)
        used &+= 1
    }

    @inlinable @inline(__always) package mutating func append(_ literal: StaticString) {
        append(from: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    @inlinable package mutating func append(_ other: borrowing ByteBuffer) {
        append(from: other.storage, count: other.used)
    }

    @inlinable package mutating func append(bytes: [UInt8]) {
        bytes.withUnsafeBytes { if let start = $0.baseAddress { append(from: start, count: $0.count) } }
    }

    package mutating func append(text: String) {
        var text = text
        text.withUTF8 { if let start = $0.baseAddress { append(from: start, count: $0.count) } }
    }

    @inlinable package mutating func removeAll() { used = 0 }

    package mutating func remove(_ range: Range<Int>) {
        let range = range.clamped(to: 0..<used)
        (storage + range.lowerBound).copyMemory(from: storage + range.upperBound, byteCount: used - range.upperBound)
        used -= range.count
    }

    /// Gives back the memory that a burst took.
    @inlinable package mutating func shrink(to size: Int) {
        if capacity > size && used <= size { resize(to: size) }
    }

    @inlinable @inline(__always) mutating func append(from source: UnsafeRawPointer, count: Int) {
        makeRoom(for: count)
        (storage + used).copyMemory(from: source, byteCount: count)
        used &+= count
    }

    @inlinable @inline(__always) mutating func makeRoom(for count: Int) {
        if capacity &- used < count { resize(to: max(capacity * 2, used + count)) }
    }

    @usableFromInline @inline(never) mutating func resize(to size: Int) {
        let replacement = UnsafeMutableRawPointer.allocate(byteCount: size, alignment: 8)
        replacement.copyMemory(from: storage, byteCount: used)
        storage.deallocate()
        storage = replacement
        capacity = size
    }
}

extension ByteBuffer {
    package mutating func append(integer: Int64) {
        if integer < 0 { append(byte: UInt8(ascii: "-")) }
        append(digitsOf: integer.magnitude)
    }

    /// Appends at most two decimals. NaN becomes 0, and an infinity a very large number.
    package mutating func append(hundredths value: Double) { append(value, unit: 100) }

    /// Appends at most six decimals. NaN becomes 0, and an infinity a very large number.
    package mutating func append(millionths value: Double) { append(value, unit: 1_000_000) }

    @inline(__always) private mutating func append(_ value: Double, unit: UInt64) {
        let size = abs(value) < 1e12 ? abs(value) : value.isNaN ? 0 : 1e12
        let scaled = UInt64(truncatingIfNeeded: Int64(size * Double(unit) + 0.5))
        if value < 0 && scaled != 0 { append(byte: UInt8(ascii: "-")) }
        append(digitsOf: scaled / unit)
        var fraction = scaled % unit
        guard fraction != 0 else { return }
        makeRoom(for: 8)
        var end = used
        storage.storeBytes(of: UInt8(ascii: "."), toByteOffset: end, as: UInt8.self)
        while fraction != 0 {
            fraction &*= 10
            end &+= 1
            storage.storeBytes(of: 48 &+ UInt8(truncatingIfNeeded: fraction / unit), toByteOffset: end, as: UInt8.self)
            fraction %= unit
        }
        used = end &+ 1
    }

    @inline(__always) private mutating func append(digitsOf value: UInt64) {
        makeRoom(for: 20)
        var length = 1
        var bound: UInt64 = 10
        while value >= bound && length < 20 {
            length &+= 1
            bound &*= 10
        }
        var rest = value
        var position = used &+ length
        used = position
        repeat {
            position &-= 1
            storage.storeBytes(of: 48 &+ UInt8(truncatingIfNeeded: rest % 10), toByteOffset: position, as: UInt8.self)
            rest /= 10
        } while rest != 0
    }
}
