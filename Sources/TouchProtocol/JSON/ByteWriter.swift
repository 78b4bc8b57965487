import TouchValues

/// Fills room that a `ByteBuffer` has set aside. What does not fit is cut off, so that no write needs a branch.
package struct ByteWriter: ~Copyable {
    /// The bytes past the room that a short write may scribble on.
    static var slack: Int { Digits.room }

    var next: UnsafeMutableRawPointer
    let end: UnsafeMutableRawPointer

    init(at start: UnsafeMutableRawPointer, room: Int) { (next, end) = (start, start + room) }

    @inline(__always) package mutating func append(_ literal: StaticString) {
        let count = literal.utf8CodeUnitCount
        append(from: literal.utf8Start, count: count <= Self.slack ? count : min(count, end - next))
    }

    @inline(__always) package mutating func append(bytes: [UInt8]) {
        bytes.withUnsafeBytes {
            if let start = $0.baseAddress { append(from: start, count: min($0.count, end - next)) }
        }
    }

    @inline(__always) package mutating func append(integer: Int64) {
        next = min(Digits.write(integer: integer, at: next), end)
    }

    /// Appends at most two decimals. NaN becomes 0, and an infinity a very large number.
    @inline(__always) package mutating func append(hundredths value: Double) {
        next = min(Digits.write(hundredths: value, at: next), end)
    }

    /// Appends a number with at most six decimals.
    @inline(__always) package mutating func append(millionths value: Double) {
        next = min(Digits.write(millionths: value, at: next), end)
    }

    @inline(__always) package mutating func append(text: String) {
        var text = text
        text.withUTF8 { if let start = $0.baseAddress { append(from: start, count: min($0.count, end - next)) } }
    }

    @inline(__always) mutating func append(from source: UnsafeRawPointer, count: Int) {
        next.copyMemory(from: source, byteCount: count)
        next = min(next + count, end)
    }
}

extension ByteBuffer {
    @inline(__always) package mutating func append(upTo room: Int, _ write: (inout ByteWriter) -> Void) {
        makeRoom(for: room &+ ByteWriter.slack)
        var writer = ByteWriter(at: storage + used, room: room)
        write(&writer)
        used = writer.next - storage
    }
}
