import TouchCore
import TouchServer
import TouchSystem
import TouchValues

/// The daemon's server and engine with one client, on virtual time. It takes and gives the protocol's lines.
final class LocalDaemon {
    /// The touches that are to share the next frame.
    var touches: [InjectedTouch] = []

    private let server: Server
    private let client: Client
    private let clock: VirtualTime
    private let surface: Surface

    /// `surface` is a place among the configuration's surfaces.
    init(_ configuration: Configuration, surface: Int, at time: Instant) {
        let clients = ClientList()
        clients.isLossless = true
        let engine = Engine(configuration, output: clients, at: time)
        self.surface = engine.surfaces[surface]
        clock = VirtualTime(for: engine, at: time)
        server = Server(engine, clients: clients, source: clock)
        client = server.admit(user: ThisProcess.user)
    }

    var now: Instant { clock.time }

    /// Where one of the program's regions or the file's lies now, after any scrolling.
    func frame(of name: String) -> Rect? {
        server.engine.withLayout(of: surface, at: now) { layout, _ in
            (layout.region(named: name, of: client.owner) ?? layout.region(named: name, of: .file))?.frame
        }
    }

    /// Where a finger lands on a region. It throws if none can.
    func landingPoint(on name: String) throws(ChangeError) -> SurfacePoint {
        try server.engine.locate(region: name, for: client.owner, at: now).point
    }

    func endFrame() throws(ChangeError) {
        defer { touches = [] }
        try server.engine.inject(touches, on: surface, by: client.owner, at: now)
    }

    func cancelTouches() { server.engine.cancelTouches(of: client.owner, at: now) }

    /// Lets time pass up to the next timer, or up to `end` if that comes first.
    func advance(toward end: Instant) { clock.advance(toward: end) }

    func receive(line: [UInt8]) { server.receive(line: line, from: client) }

    func takeLines() -> [[UInt8]] { client.takeLines() }
}
