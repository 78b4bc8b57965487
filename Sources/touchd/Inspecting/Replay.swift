import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

extension Command {
    static var replay: Command {
        Command(
            "replay", "Print the events of a recording", operands: ["REC"],
            details: """
                Takes a recording through the same code as a live device, with no socket and no waiting, and prints JSON
                lines. REC is from 'touchd record', evemu-record, evtest or 'libinput record'; '-' is standard input.
                """,
            options: [
                Option("config", "FILE", "The region file (default: the built-in one)"), .surface, .enable, .disable,
                .explain,
            ],
            examples: ["touchd replay bug.evemu --config panel.yaml --explain": "Find out why a gesture did not fire"],
            run: printEvents)
    }

    private static func printEvents(_ arguments: Arguments) throws(CommandError) {
        let configuration = try arguments.switching(arguments.has("config") ? arguments.configuration() : .builtIn)
        let surface = try arguments.surfaceName(in: configuration)
        let (path, printer, log) = (arguments.operands[0], EventPrinter(), Log())
        let pipelineLog = PipelineLog(warn: log.warning, explain: arguments.has("explain") ? { log.always($0) } : nil)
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
}

private final class EventPrinter: EventOutput {
    private(set) var failure: CommandError?
    private var buffer = ByteBuffer(capacity: 128 * 1024)
    private var lastID: Int64 = 0

    func nextID() -> Int64 {
        lastID += 1
        return lastID
    }

    func send(_ event: GestureEvent, from label: GestureLabel) {
        buffer.append(event, from: label, at: event.time)
        if buffer.count > 64 * 1024 { flush() }
    }

    func send(_ notice: Notice, at time: Instant) { buffer.append(bytes: notice.line(at: time)) }

    func flush() {
        do { try Console.write(buffer) } catch { failure = error }
        buffer.removeAll()
    }
}
