import TouchCore
import TouchProtocol
import TouchRecordings
import TouchServer
import TouchSystem
import TouchValues

/// The daemon's server and engine with one panel and one client, on virtual time. It takes and gives the protocol's lines.
final class LocalDaemon {
    /// The panel has a unit for each hundredth of a point, which is as fine as events are.
    static let unitsPerPoint = 100.0

    private let server: Server
    private let client: Client
    private let clock: VirtualTime
    private let size: Size
    private var pipeline: DevicePipeline?
    private let surface: String
    private var script: ScriptWriter

    /// The surface is one of the configuration's, and has a size.
    init(_ configuration: Configuration, surface: String, size: Size, at time: Instant) {
        self.surface = surface
        self.size = size
        script = ScriptWriter(at: time)
        let clients = ClientList()
        clients.isLossless = true
        let engine = Engine(configuration, output: clients, at: time)
        clock = VirtualTime(for: engine, at: time)
        server = Server(engine, clients: clients, source: clock)
        client = server.admit(user: ThisProcess.user)
        plug()
    }

    var now: Instant { clock.time }
    private var engine: Engine { server.engine }

    /// Where one of the program's regions or the file's lies now, with the offsets of the regions that it scrolls in.
    func frame(of name: String) -> Status.Frame? {
        let region = pipeline?.layout.regions.last { $0.spec.name == name }
        return region.map { Status.Frame(origin: $0.frame.min, size: $0.frame.size) }
    }

    func takeLines() -> [[UInt8]] { client.takeLines() }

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
        clock.advance(toward: end)
        script.time = now
    }

    func receive(line: [UInt8]) { server.receive(line: line, from: client) }
}
