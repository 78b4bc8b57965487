import TouchValues

/// Cuts a stream into lines, whichever way they end, without holding more than a few of them.
struct LineReader {
    static var lineLimit: Int { 64 * 1024 }

    private(set) var number = 0
    /// Whether `next` last returned nil only because the rest has not come yet.
    private(set) var isStarved = false
    private let read: Recording.Reader
    private var buffer: [UInt8] = []
    private var position = 0
    private var isAtEnd = false
    private var skipsLineFeed = false
    private var decoder = StreamDecoder()

    init(read: @escaping Recording.Reader) { self.read = read }

    mutating func next(mayWait: Bool) throws(Diagnostic) -> Line? {
        isStarved = false
        var length = 0
        while true {
            if skipsLineFeed && position < buffer.count {
                if buffer[position] == 10 { position += 1 }
                skipsLineFeed = false
            }
            let end = buffer[(position + length)...].firstIndex { $0 == 10 || $0 == 13 }
            length = (end ?? buffer.count) - position
            guard length <= Self.lineLimit else {
                throw Diagnostic(
                    "this line is longer than the limit of 64 KiB; is the file a recording?",
                    at: Mark(line: number + 1, column: 1))
            }
            if end != nil || (isAtEnd && length > 0) {
                number += 1
                let line = Line(buffer[position..<position + length], number: number, isTerminated: end != nil)
                skipsLineFeed = end.map { buffer[$0] == 13 } ?? false
                position = min(position + length + 1, buffer.count)
                return line
            }
            if isAtEnd { return nil }
            try refill(mayWait: mayWait)
            if isStarved { return nil }
        }
    }

    private mutating func refill(mayWait: Bool) throws(Diagnostic) {
        buffer.removeFirst(position)
        position = 0
        let kept = buffer.count
        isStarved = try !read(&buffer, mayWait)
        guard !isStarved else { return }
        isAtEnd = buffer.count == kept
        try decoder.convert(&buffer, from: kept, line: number + 1)
    }
}
