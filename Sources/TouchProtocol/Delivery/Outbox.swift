import TouchValues

/// The lines that a client has yet to be sent. While it is behind, only the newest `changed` of each run is kept.
package struct Outbox: ~Copyable {
    package static var limit: Int { 1 << 20 }
    private static var usualSize: Int { 4096 }

    /// Set when the socket has refused bytes, and until it has taken them all.
    package private(set) var isBehind = false
    /// How many lines a newer one has replaced.
    package private(set) var coalesced = 0

    package private(set) var bytes = ByteBuffer(capacity: usualSize)
    /// The unsent `changed` lines that a newer one may still replace, in order.
    private var changes: [(id: Int64, range: Range<Int>)] = []
    /// One reply may by itself be longer than the limit.
    private var longestReply = 0

    package init() {}

    /// While such a reply is on its way, another would put a client that reads promptly over the limit.
    package var hasLongReply: Bool { longestReply > Self.limit / 4 }

    package var isOverLimit: Bool {
        bytes.count > Self.limit && changes.reduce(bytes.count - longestReply) { $0 - $1.range.count } > Self.limit
    }

    package mutating func add(reply: [UInt8]) {
        bytes.append(bytes: reply)
        longestReply = max(longestReply, reply.count)
    }

    package mutating func add(_ line: borrowing ByteBuffer, changing id: Int64) {
        // The first few lines of a turn nearly always go out at once, so they are not worth keeping track of.
        if isBehind || bytes.count >= Self.usualSize { noteChange(of: id, length: line.count) }
        bytes.append(line)
    }

    /// For a line that is never dropped. If it ends a run, that run's newest `changed` can no longer be replaced.
    package mutating func add(_ line: borrowing ByteBuffer, ending id: Int64?) {
        if let id {
            if isBehind { dropChanges(of: id, keeping: 1) }
            if !changes.isEmpty { changes.removeAll { $0.id == id } }
        }
        bytes.append(line)
    }

    /// Takes note of how many of the bytes the socket took when it was offered all.
    package mutating func remove(sent: Int) {
        isBehind = sent < bytes.count
        if isBehind { return removePart(sent) }
        longestReply = 0
        bytes.removeAll()
        bytes.shrink(to: 64 * 1024)
        if !changes.isEmpty { changes.removeAll(keepingCapacity: true) }
    }

    @inline(never) private mutating func noteChange(of id: Int64, length: Int) {
        if isBehind { dropChanges(of: id, keeping: 0) }
        changes.append((id, bytes.count..<bytes.count + length))
    }

    @inline(never) private mutating func removePart(_ sent: Int) {
        bytes.remove(0..<sent)
        // A line that has partly gone must be finished.
        changes.removeAll { $0.range.lowerBound < sent }
        shiftChanges(from: 0, by: sent)
    }

    @inline(never) private mutating func dropChanges(of id: Int64, keeping newest: Int) {
        var kept = 0
        for index in changes.indices.reversed() where changes[index].id == id {
            kept += 1
            guard kept > newest else { continue }
            let range = changes.remove(at: index).range
            bytes.remove(range)
            shiftChanges(from: index, by: range.count)
            coalesced += 1
        }
    }

    private mutating func shiftChanges(from start: Int, by distance: Int) {
        for index in start..<changes.count {
            let range = changes[index].range
            changes[index].range = range.lowerBound - distance..<range.upperBound - distance
        }
    }
}
