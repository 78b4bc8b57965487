import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

/// The running daemon: one loop that joins an input source, the engine and the socket.
package final class Daemon {
    package enum Input {
        /// With no paths, udev finds them.
        case devices(paths: [String])
        case replay(ReplayPlan, first: Recording)
    }

    package static let clientLimit = 256

    private let loop: EventLoop
    private let server: Server
    private let engine: Engine
    private let source: any InputSource
    private let requests: RequestHandler
    private let reloader: Reloader
    private let loans: Loans
    private let state: StateFolder?
    private let notifier = ServiceManager.Notifier()
    /// It is fed from the loop that reads input, so that a hung daemon cannot keep a grabbed screen dead.
    private let watchdog: Watchdog?
    private var signals: Signals?
    @exclusivity(unchecked) private var isStopping = false

    /// `file` is reloaded when it changes, whether or not `configuration` came from it. `configError` is as in
    /// `status`. The daemon takes up what an earlier one has left in `state`, and keeps it from then on.
    package init(
        configuration: Configuration, file: ConfigFile?, configError: String? = nil, state: StateFolder? = nil,
        listener: Listener, input: Input, explains: Bool, on loop: EventLoop, log: Log
    ) throws(SystemError) {
        self.loop = loop
        self.state = state
        server = try Server(listener, on: loop, log: log)
        let pipelineLog = PipelineLog(warn: log.warning, explain: explains ? { log.always($0) } : nil)
        var configuration = configuration
        if let folder = file?.calibrationFolder {
            configuration.calibrations = CalibrationReloader.initial(in: folder, state: state)
        }
        let start = if case .devices = input { Clock.now } else { Instant.zero }
        engine = Engine(configuration, output: server, log: pipelineLog, at: start)
        state?.restore(into: engine, at: start)
        switch input {
        case .devices(let paths):
            source = try LiveInput(engine: engine, paths: paths, on: loop, log: log)
        case .replay(let plan, let recording):
            source = try ReplayInput(plan, recording: recording, engine: engine, server: server, on: loop)
        }
        reloader = try Reloader(
            file, problem: configError, engine: engine, source: source, server: server, notifier: notifier,
            state: state, on: loop, log: log)
        loans = Loans(engine: engine, source: source, log: log)
        requests = try RequestHandler(
            server: server, engine: engine, source: source, reloader: reloader, loans: loans, state: state, on: loop)
        watchdog = try Watchdog(on: loop, through: notifier)
        let stateID = state?.stateID ?? StateFolder.newStateID()
        server.hello = { [unowned self] in
            var hello = engine.hello
            hello.stateID = stateID
            hello.time = Clock.now.seconds
            hello.isVirtualTime = source.isVirtualTime
            return hello
        }
        server.onStateChange = { state?.needsSaving = true }
        state?.onSaved = { [unowned self] in server.releaseReplies() }
        server.onDeparture = { [unowned self] client in
            loans.takeBack(from: client)
            if engine.hasRegions(of: client.owner) { engine.removeRegions(of: client.owner, at: source.catchUp()) }
        }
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
        while !isStopping {
            if server.needsAttention { attendToClients() }
            if let state, state.needsSaving { state.save(engine, at: source.time) }
            // Lines go out before timers are set, so that setting them adds no latency.
            server.flush()
            let input = source.prepareToWait()
            if input == .finished { break }
            loop.turn(waiting: input == .waiting && !server.needsAttention && state?.needsSaving != true)
        }
        stop()
        if let failure = source.failure { throw failure }
    }

    private func attendToClients() {
        server.needsAttention = requests.serve()
        server.removeDeparted()
    }

    /// Clients that are behind get a moment to read the cancellations.
    private func stop() {
        notifier.send("STOPPING=1")
        server.close()
        engine.shutDown(at: source.catchUp())
        state?.noteTimeLeft()
        state?.save(engine, at: source.time)
        server.releaseReplies()
        server.flush()
        source.stop()
        let end = Clock.now + .milliseconds(500)
        repeat {
            for client in server.clients where !client.outbox.bytes.isEmpty { client.flush() }
            if server.isAnyoneBehind { Clock.sleep(.milliseconds(5)) }
        } while server.isAnyoneBehind && Clock.now < end
        for client in server.clients { client.discardInput() }
        state?.waitUntilWritten(atMost: .milliseconds(3000))
    }
}
