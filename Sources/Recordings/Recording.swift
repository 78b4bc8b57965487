import InputEvents
import TouchGeometry
import TouchText

/// A recorded device, read a line at a time. Its format is told from its content.
package final class Recording {
    /// Appends the next bytes, or none at the end. Returns false if it would have to wait, and may not.
    package typealias Reader = (inout [UInt8], _ mayWait: Bool) throws(Diagnostic) -> Bool

    package private(set) var device = DeviceDescription()
    /// If false, `next()` returns nil rather than wait for a pipe.
    package var mayWait = true

    private var lines: LineReader
    private var format: (any RecordingFormat)?
    private var peeked: InputEvent?
    /// Takes the recording's clock to one that starts at zero.
    private var origin: Instant?
    private var latest = Instant.zero

    /// Reads up to the first event.
    package init(read: @escaping Reader) throws(Diagnostic) {
        lines = LineReader(read: read)
        peeked = try readEvent()
        let mark = Mark(line: peeked == nil ? 1 : lines.number, column: 1)
        guard format != nil else {
            throw Diagnostic(
                "this is no recording: it has neither a device description nor events; "
                    + "use the output of 'touchd record', evemu-record, evtest or 'libinput record'")
        }
        guard !device.axes.isEmpty || !device.codes.isEmpty else {
            throw Diagnostic(
                "the recording has no device description, so its axes and ranges are unknown; "
                    + "put what evemu-describe or evtest prints first at its top", at: mark)
        }
        guard device.contactProtocol != nil else {
            throw Diagnostic(
                "the device description of \(device.name.quoted) has no touch axes; record the touchscreen's own node, "
                    + "which 'touchd devices' names", at: mark)
        }
    }

    package convenience init(bytes: [UInt8]) throws(Diagnostic) {
        var rest = bytes[...]
        try self.init { buffer, _ in
            buffer += rest.prefix(4096)
            rest = rest.dropFirst(4096)
            return true
        }
    }

    /// Whether `next()` last returned nil only because the rest has not come yet.
    package var isStarved: Bool { lines.isStarved }

    /// The next event, timed from the first.
    package func next() throws(Diagnostic) -> InputEvent? {
        guard var event = peeked == nil ? try readEvent() : peeked.take() else { return nil }
        let start = origin ?? event.time
        let time = Instant.zero + (event.time - start)
        // A clock that was set back, or two recordings joined: go on from where the first left off.
        origin = latest - time > .milliseconds(1000) ? start + (time - latest) : start
        latest = max(latest, time)
        event.time = latest
        return event
    }

    private func readEvent() throws(Diagnostic) -> InputEvent? {
        while var line = try lines.next(mayWait: mayWait) {
            if format == nil { format = Self.format(recognizing: line) }
            do {
                // The description is settled by the first event.
                var ignored = DeviceDescription()
                let event =
                    origin == nil ? try format?.parse(&line, into: &device) : try format?.parse(&line, into: &ignored)
                if let event { return event }
            } catch {
                // A recorder that is killed leaves half a line, which is right as far as it goes.
                if line.isTerminated || line.rest.count > 2 { throw error }
            }
        }
        return nil
    }

    private static func format(recognizing line: Line) -> (any RecordingFormat)? {
        if EvemuFormat.recognizes(line) { return EvemuFormat() }
        if EvtestFormat.recognizes(line) { return EvtestFormat() }
        return LibinputFormat.recognizes(line) ? LibinputFormat() : nil
    }
}
