import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchServer
import TouchSystem
import TouchValues

/// The running daemon: one loop that joins an input source, the engine and the socket.
package final class Daemon: ServerHost {
    package enum Input {
        /// Live devices at these paths, or with none those that udev finds.
        case devices(paths: [String])
        case replay(ReplayPlan, first: Recording)
        /// No devices, so that all touches come from clients.
        case clients(onVirtualTime: Bool)
    }

    package let stateID: String

    private let loop: EventLoop
    private let clients = ClientList()
    private let engine: Engine
    private let source: any InputSource
    private let socket: SocketServer
    private let reloader: Reloader
    private let state: StateFolder?
    private let notifier = ServiceManager.Notifier()
    /// The watchdog is fed from the loop that reads input, so that a hung daemon cannot keep a grabbed screen dead.
    private let watchdog: Watchdog?
    private var signals: Signals?
    private var isStopping = false

    /// `file` is reloaded when it changes, whether or not `configuration` came from it. `configError` is as in
    /// `status`. The daemon takes up what an earlier one has left in `state`, and keeps it from then on.
    package init(
        configuration: Configuration, file: ConfigFile?, configError: String? = nil, state: StateFolder? = nil,
        listener: Listener, input: Input, explains: Bool, on loop: EventLoop, log: Log
    ) throws(SystemError) {
        self.loop = loop
        self.state = state
        let pipelineLog = PipelineLog(warn: log.warning, explain: explains ? { log.always($0) } : nil)
        var configuration = configuration
        if let folder = file?.calibrationFolder {
            configuration.calibrations = CalibrationReloader.initial(in: folder, state: state)
        }
        let start =
            switch input {
            case .devices, .clients(onVirtualTime: false): Clock.now
            case .replay, .clients(onVirtualTime: true): Instant.zero
            }
        engine = Engine(configuration, output: clients, log: pipelineLog, at: start)
        state?.restore(into: engine, at: start)
        stateID = state?.stateID ?? StateFolder.newStateID()
        switch input {
        case .devices(let paths):
            source = try LiveInput(engine: engine, paths: paths, on: loop, log: log)
        case .replay(let plan, let recording):
            source = try ReplayInput(plan, recording: recording, engine: engine, clients: clients, on: loop)
        case .clients(onVirtualTime: false): source = try RealTime(for: engine, on: loop)
        case .clients(onVirtualTime: true):
            source = VirtualTime(for: engine)
            clients.isLossless = true
        }
        let server = Server(engine, clients: clients, source: source, log: log)
        socket = try SocketServer(listener, for: server, on: loop, log: log)
        reloader = try Reloader(
            file, problem: configError, server: server, notifier: notifier, state: state, on: loop, log: log)
        watchdog = try Watchdog(on: loop, through: notifier)
        server.host = self
        state?.onSaved = { [socket] in socket.releaseReplies() }
        signals = try Signals([.interrupt, .terminate, .hangUp, .user1, .user2], on: loop) { [unowned self] signal in
            switch signal {
            case .hangUp: reloader.reload()
            // touchd-sleep.service sends these before and after a suspend.
            case .user1, .user2: watchdog?.setSleeping(signal == .user1)
            default: isStopping = true
            }
        }
    }

    /// Returns on a signal to stop, or when a replay has been delivered. Throws what broke a recording off.
    package func run() throws(Diagnostic) {
        state?.save(engine, at: source.time)
        state?.waitUntilWritten(atMost: .milliseconds(1000))
        notifier.send("READY=1")
        ThisProcess.trimMemory()
        turns: while !isStopping {
            if clients.needsAttention { socket.attend() }
            if needsSaving { _ = saveState() }
            // Lines go out before timers are set, so that setting them adds no latency.
            clients.flush()
            switch source.prepareToWait() {
            case .waiting: loop.turn(waiting: !clients.needsAttention && !needsSaving)
            case .hasMore: loop.turn(waiting: false)
            case .finished: break turns
            }
        }
        stop()
        if let failure = source.failure { throw failure }
    }

    package var isReloading: Bool { reloader.isReading }

    package func describeFiles(in status: inout Status) {
        status.config = reloader.path
        status.configError = reloader.problem
        status.stateError = state?.problem
        status.counters.reloads = reloader.count
    }

    package func saveState() -> Bool {
        clients.hasNews = false
        state?.save(engine, at: source.time)
        return state?.isSaving == true
    }

    private var needsSaving: Bool { clients.hasNews || state?.needsSaving == true }

    private func stop() {
        notifier.send("STOPPING=1")
        socket.stopListening()
        engine.shutDown(at: source.catchUp())
        state?.noteTimeLeft()
        _ = saveState()
        socket.releaseReplies()
        clients.flush()
        source.stop()
        socket.finish()
        state?.waitUntilWritten(atMost: .milliseconds(3000))
    }
}
