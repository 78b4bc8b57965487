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
    /// The unsent `changed` lines that a newer one may still replace, in order. An empty range marks a run's end.
    private var changes: [(id: Int64, range: Range<Int>)] = []
    /// How many of them were left by the last `coalesce()`.
    private var settledCount = 0
    /// The bytes of the replies that were added since it was last empty.
    private var replyBytes = 0
    /// One reply may by itself be longer than the limit.
    private var longestReply = 0
    /// Where a reply that is still being written belongs. Until it is there, nothing may be sent or dropped.
    private var replyPlace: Int?

    package init() {}

    /// While such a reply is on its way, another would put a client that reads promptly over the limit.
    package var hasLongReply: Bool { longestReply > Self.limit / 4 }

    /// The memory that unread replies keep in use.
    package var heldForReplies: Int { min(replyBytes, bytes.capacity) }

    package var isOverLimit: Bool {
        bytes.count > Self.limit && changes.reduce(bytes.count - longestReply) { $0 - $1.range.count } > Self.limit
    }

    package var awaitsReply: Bool { replyPlace != nil }

    /// Has the next reply come before the lines that are added from now on.
    package mutating func keepPlaceForReply() { replyPlace = bytes.count }

    package mutating func add(reply: [UInt8]) {
        let place = replyPlace.take() ?? bytes.count
        for index in changes.indices where place < bytes.count && changes[index].range.lowerBound >= place {
            let range = changes[index].range
            changes[index].range = range.lowerBound + reply.count..<range.upperBound + reply.count
        }
        bytes.insert(reply, at: place)
        replyBytes += reply.count
        longestReply = max(longestReply, reply.count)
    }

    package mutating func add(_ line: borrowing ByteBuffer, changing id: Int64) {
        // The first few lines of a turn nearly always go out at once, so they are not worth keeping track of.
        if isBehind || bytes.count >= Self.usualSize { noteChange(of: id, length: line.count) }
        bytes.append(line)
    }

    /// For a line that is never dropped. If it ends a run, that run's newest `changed` can no longer be replaced.
    package mutating func add(_ line: borrowing ByteBuffer, ending id: Int64?) {
        if let id, !changes.isEmpty { noteChange(of: id, length: 0) }
        bytes.append(line)
    }

    /// Takes note of how many of the bytes the socket took when it was offered all.
    package mutating func remove(sent: Int) {
        isBehind = sent < bytes.count
        if isBehind { return removePart(sent) }
        (longestReply, replyBytes, settledCount) = (0, 0, 0)
        bytes.removeAll()
        bytes.shrink(to: 64 * 1024)
        if !changes.isEmpty { changes.removeAll(keepingCapacity: true) }
    }

    /// Drops each `changed` that a newer one has replaced, in one pass over the bytes.
    package mutating func coalesce() {
        guard isBehind && !awaitsReply && changes.count > settledCount else { return }
        var (seen, ended, replaced) = (Set<Int64>(), Set<Int64>(), Set<Int>())
        for (id, range) in changes.reversed() {
            if range.isEmpty {
                ended.insert(id)
            } else if !seen.insert(id).inserted {
                replaced.insert(range.lowerBound)
            }
        }
        var (gaps, shift): ([Range<Int>], Int) = ([], 0)
        changes = changes.compactMap { id, range in
            if !range.isEmpty && replaced.contains(range.lowerBound) {
                gaps.append(range)
                shift += range.count
                return nil
            }
            return ended.contains(id) ? nil : (id, range.lowerBound - shift..<range.upperBound - shift)
        }
        bytes.remove(gaps)
        (coalesced, settledCount) = (coalesced + gaps.count, changes.count)
    }

    private mutating func noteChange(of id: Int64, length: Int) {
        if changes.count > 2 * settledCount + 256 { coalesce() }
        changes.append((id, bytes.count..<bytes.count + length))
    }

    private mutating func removePart(_ sent: Int) {
        guard sent > 0 else { return }
        bytes.remove([0..<sent])
        // A line that has partly gone must be finished.
        changes = changes.filter { $0.range.lowerBound >= sent }.map {
            ($0.id, $0.range.lowerBound - sent..<$0.range.upperBound - sent)
        }
        settledCount = 0
    }
}
