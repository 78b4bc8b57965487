import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchValues

/// The daemon's engine with one panel and one client, on virtual time. It takes and gives the protocol's lines.
final class LocalDaemon {
    private final class Output: EventOutput {
        var lines: [[UInt8]] = []
        private var lastID: Int64 = 0

        func nextID() -> Int64 {
            lastID += 1
            return lastID
        }

        func send(_ event: GestureEvent, from label: GestureLabel) {
            var line = ByteBuffer()
            line.append(event, from: label, at: event.time)
            lines.append(Array(line.text.utf8))
        }

        func send(_ notice: Notice, at time: Instant) { lines.append(notice.line(at: time)) }
    }

    /// The panel has a unit for each hundredth of a point, which is as fine as events are.
    static let unitsPerPoint = 100.0

    private(set) var now: Instant
    private let engine: Engine
    private let size: Size
    private var pipeline: DevicePipeline?
    private let output = Output()
    private let surface: String
    private let owner = Owner.client(1)
    private var script: ScriptWriter

    /// The surface is one of the configuration's, and has a size.
    init(_ configuration: Configuration, surface: String, size: Size, at time: Instant) {
        (self.surface, self.size, now, script) = (surface, size, time, ScriptWriter(at: time))
        engine = Engine(configuration, output: output, at: time)
        output.lines = [engine.hello.line]
        plug()
    }

    /// Where one of the program's regions or the file's lies now, with the offsets of the regions that it scrolls in.
    func frame(of name: String) -> Status.Frame? {
        let region = pipeline?.layout.regions.last { $0.spec.name == name }
        return region.map { Status.Frame(origin: $0.frame.min, size: $0.frame.size) }
    }

    func takeLines() -> [[UInt8]] {
        defer { output.lines = [] }
        return output.lines
    }

    func plug() {
        if let pipeline { engine.detach(pipeline, at: now) }
        let panel = DeviceDescription.panel(
            named: "Test screen", width: Int32((size.width * Self.unitsPerPoint).whole),
            height: Int32((size.height * Self.unitsPerPoint).whole))
        pipeline = engine.attach(panel, as: "test", origin: .assigned(surface: surface), at: now)
        script = ScriptWriter(at: now)
    }

    /// The step takes effect with the next `endFrame()`.
    func perform(_ step: Step) { script.perform(step) }

    func endFrame() {
        script.endFrame()
        pipeline?.feed(script.events[...])
        script.events = []
    }

    /// Lets time pass up to the next timer, or up to `end` if that comes first.
    func advance(toward end: Instant) {
        now = max(now, min(engine.deadline, end))
        script.time = now
        engine.advance(to: now)
    }

    func receive(line: [UInt8]) {
        let request = Request(line: line)
        do throws(Refusal) {
            let operation = try request.operation.get()
            if case .status = operation {
                var status = Status()
                status.regions = engine.regionSummaries(for: owner)
                output.lines.append(request.reply(.success(status)))
            }
            try engine.carryOut(operation, by: owner, at: now) { output.lines.append(request.reply(.success(nil))) }
        } catch {
            output.lines.append(request.reply(.failure(error)))
        }
    }
}
