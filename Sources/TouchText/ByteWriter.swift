/// Fills room that a `ByteBuffer` has set aside. What does not fit is cut off, so that no write needs a branch.
@usableFromInline
package struct ByteWriter: ~Copyable {
    /// The bytes past the room that a short write may scribble on.
    @inlinable static var slack: Int { 32 }

    @usableFromInline var next: UnsafeMutableRawPointer
    @usableFromInline let end: UnsafeMutableRawPointer

    @inlinable init(at start: UnsafeMutableRawPointer, room: Int) { (next, end) = (start, start + room) }

    @inlinable @inline(__always) package mutating func append(_ literal: StaticString) {
        let count = literal.utf8CodeUnitCount
        append(from: literal.utf8Start, count: count <= Self.slack ? count : min(count, end - next))
    }

    @inlinable @inline(__always) package mutating func append(_ buffer: borrowing ByteBuffer) {
        append(from: buffer.storage, count: min(buffer.used, end - next))
    }

    package mutating func append(text: String) {
        var text = text
        text.withUTF8 { if let start = $0.baseAddress { append(from: start, count: min($0.count, end - next)) } }
    }

    /// Appends the lowest `count` bytes of `word`, lowest first.
    @inline(__always) mutating func append(word: UInt64, count: Int) {
        next.storeBytes(of: word.littleEndian, as: UInt64.self)
        next = min(next + count, end)
    }

    @inlinable @inline(__always) mutating func append(from source: UnsafeRawPointer, count: Int) {
        next.copyMemory(from: source, byteCount: count)
        next = min(next + count, end)
    }
}

extension ByteBuffer {
    @inlinable @inline(__always) package mutating func append(upTo room: Int, _ write: (inout ByteWriter) -> Void) {
        makeRoom(for: room &+ ByteWriter.slack)
        var writer = ByteWriter(at: storage + used, room: room)
        write(&writer)
        used = writer.next - storage
    }
}
