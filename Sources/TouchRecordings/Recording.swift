import TouchCore
import TouchValues

/// A recorded device, read a line at a time. Its format is told from its content.
package final class Recording {
    /// Appends the next bytes, or none at the end. Returns false if it would have to wait, and may not.
    package typealias Reader = (inout [UInt8], _ mayWait: Bool) throws(Diagnostic) -> Bool

    package private(set) var device = DeviceDescription()
    /// Whether some of the description is inferred from the events.
    package private(set) var isHeaderCutShort = false
    /// Whether `next()` waits for a pipe. If not, it returns nil.
    package var mayWait = true
    /// Hears, at most once, of text that is passed over.
    package var warn: ((Diagnostic) -> Void)?

    /// How many events are read ahead to find the codes that a header leaves out.
    private static let lookahead = 50_000

    private var reader: EventReader
    /// Events that have been read ahead, the next one last.
    private var ahead: [InputEvent] = []
    /// What broke the reading ahead off. It is thrown once the events before it are used.
    private var failure: Diagnostic?
    /// Takes the recording's clock to one that starts at zero.
    private var origin: Instant?
    private var latest = Instant.zero

    /// Reads up to the first event, or further if the header is cut short.
    package init(read: @escaping Reader) throws(Diagnostic) {
        reader = EventReader(lines: LineReader(read: read))
        if let first = try reader.next(mayWait: true) { ahead = [first] }
        let mark = Mark(line: ahead.isEmpty ? 1 : reader.lines.number, column: 1)
        let header = reader.header
        device = header.device
        if !header.isWhole { inferCodes() }
        guard !device.axes.isEmpty || !device.codes.isEmpty else {
            throw Diagnostic(
                "this is no recording: it has neither a device description nor touch events; "
                    + "use the output of 'touchd record', evemu-record, evtest or 'libinput record'", at: mark)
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
    package var isStarved: Bool { reader.lines.isStarved }

    /// The next event, timed from the first.
    package func next() throws(Diagnostic) -> InputEvent? {
        if ahead.isEmpty, let failure { throw failure }
        defer { warnOfPassedText() }
        guard var event = ahead.isEmpty ? try reader.next(mayWait: mayWait) : ahead.popLast() else { return nil }
        let start = origin ?? event.time
        let time = Instant.zero + (event.time - start)
        // A clock that was set back, or two recordings joined: go on from where the first left off.
        origin = latest - time > .milliseconds(1000) ? start + (time - latest) : start
        latest = max(latest, time)
        event.time = latest
        return event
    }

    private func inferCodes() {
        do {
            while ahead.count < Self.lookahead, let event = try reader.next(mayWait: true) { ahead.append(event) }
        } catch {
            failure = error
        }
        isHeaderCutShort = true
        device.complete(from: ahead)
        ahead.reverse()
    }

    private func warnOfPassedText() {
        guard let mark = reader.firstPassedOver, let warn = warn.take() else { return }
        let message = "text that is no part of the recording is passed over, here and wherever else it comes"
        warn(Diagnostic(message, at: mark, severity: .warning))
    }
}
