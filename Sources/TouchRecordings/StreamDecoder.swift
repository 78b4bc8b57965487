import TouchValues

/// Turns what a Windows shell or editor saved into plain UTF-8, a piece at a time.
struct StreamDecoder {
    private var decoder: TextDecoder?
    private var pending: [UInt8] = []

    mutating func convert(_ buffer: inout [UInt8], from start: Int, line: Int) throws(Diagnostic) {
        if decoder == nil {
            decoder = TextDecoder(startOf: buffer[start...])
            buffer.removeSubrange(start..<start + (decoder?.markLength ?? 0))
        }
        // A recorder copies a device's name byte for byte, so UTF-8 is not checked.
        guard let decoder, decoder.encoding != "UTF-8" else { return }
        // A piece can end inside a character, which is at most four bytes long.
        guard pending.count < 4 else {
            throw Diagnostic("the recording is not valid \(decoder.encoding)", at: Mark(line: line, column: 1))
        }
        pending += buffer[start...]
        buffer.replaceSubrange(start..., with: decoder.decode(&pending))
    }
}
