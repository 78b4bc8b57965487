import TouchValues

/// What a forum, an editor or a logger has put before each line of a log.
///
/// Any text can be one. It is learnt from the lines that are plainly a recorder's, and then taken off the others.
struct LinePrefix {
    private var bytes: [UInt8] = []
    /// Set once a recorder that has comments has been seen. A record within one is then meant to be left out.
    private var mayBeComment = false

    /// Moves the line past its prefix. Returns whether it has one.
    mutating func skip(in line: inout Line, among formats: [any RecordingFormat]) -> Bool {
        func recorder(of line: Line) -> (any RecordingFormat)? { formats.first { $0.startsRecord(line) } }
        let whole = line
        let hasPrefix = !bytes.isEmpty && line.take(like: bytes)
        if let format = recorder(of: line) {
            if !hasPrefix { bytes = [] }
            mayBeComment = format.hasComments
            return hasPrefix
        }
        guard !(mayBeComment && line.starts(with: "#")),
            let record = whole.firstPlace(where: { recorder(of: $0) != nil })
        else { return hasPrefix }
        (line, bytes) = (record, record.skipped)
        mayBeComment = recorder(of: record)?.hasComments == true
        return !bytes.isEmpty
    }
}
