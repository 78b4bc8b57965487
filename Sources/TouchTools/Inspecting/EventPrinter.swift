import TouchCore
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

/// `touchd replay`: prints the events of a recording.
package final class EventPrinter: EventOutput {
    private(set) var failure: CommandError?
    private var buffer = ByteBuffer(capacity: 128 * 1024)
    private var lastID: Int64 = 0

    package static func replay(_ path: String, _ configuration: Configuration, surface: String?, explains: Bool)
        throws(CommandError)
    {
        let (printer, log) = (EventPrinter(), Log())
        let pipelineLog = PipelineLog(warn: log.warning, explain: explains ? { log.always($0) } : nil)
        let engine = Engine(configuration, output: printer, log: pipelineLog)
        let playback = try reportingFirst(on: path) { () throws(Diagnostic) in
            try Playback(
                Recording.read(from: Recording.file(at: path), at: path, beforeReading: printer.flush), into: engine,
                surface: surface)
        }
        while !playback.isFinished && printer.failure == nil { playback.step() }
        printer.flush()
        if let failure = printer.failure { throw failure }
        try reportingFirst(on: path) { () throws(Diagnostic) in if let failure = playback.failure { throw failure } }
    }

    package func nextID() -> Int64 {
        lastID += 1
        return lastID
    }

    package func send(_ event: GestureEvent, from label: GestureLabel) {
        buffer.append(event, from: label, at: event.time)
        if buffer.count > 64 * 1024 { flush() }
    }

    package func send(_ notice: Notice, at time: Instant) { buffer.append(bytes: notice.line(at: time)) }

    func flush() {
        do { try Console.write(buffer) } catch { failure = error }
        buffer.removeAll()
    }
}
