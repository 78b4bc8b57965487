import TouchText

/// Turns what a Windows shell or editor saved into plain UTF-8, a piece at a time.
struct StreamDecoder {
    private var encoding: TextEncoding?
    private var pending: [UInt8] = []

    mutating func convert(_ buffer: inout [UInt8], from start: Int) {
        if encoding == nil {
            let found = TextEncoding(startOf: buffer[start...])
            buffer.removeSubrange(start..<start + found.markLength)
            encoding = found
        }
        guard let encoding, encoding.isWide else { return }
        pending += buffer[start...]
        let whole = pending.count & ~1
        buffer.replaceSubrange(start..., with: encoding.utf8(from: pending[..<whole]))
        pending.removeFirst(whole)
    }
}
