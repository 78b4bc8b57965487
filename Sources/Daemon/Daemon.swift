import Documents
import LinuxIO
import Pipeline
import Recordings
import RegionFile
import TouchGeometry
import TouchText
import Wire

/// The running daemon: one loop that joins an input source, the engine and the socket.
package final class Daemon {
    package enum Input {
        /// With no paths, udev finds them.
        case devices(paths: [String])
        case replay(ReplayPlan, first: Recording)
    }

    private let log: Log
    private let loop: EventLoop
    private let server: Server
    private let engine: Engine
    private let source: any InputSource
    private let requests: RequestHandler
    private let configPath: String?
    private let notifier = ServiceManager.Notifier()
    /// Timers and watchers that work for as long as they are kept.
    private var helpers: [AnyObject] = []
    @exclusivity(unchecked) private var isStopping = false

    /// `configPath` is reloaded when it changes, whether or not `configuration` came from it.
    package init(
        configuration: Configuration, configPath: String?, listener: Listener, input: Input, explains: Bool,
        on loop: EventLoop,
        log: Log
    ) throws(SystemError) {
        self.log = log
        self.loop = loop
        self.configPath = configPath
        server = try Server(listener, on: loop, log: log)
        let voice = Voice(warn: log.warning, explain: explains ? { log.always($0) } : nil)
        switch input {
        case .devices(let paths):
            engine = Engine(configuration, output: server, voice: voice, at: Clock.now)
            source = try LiveInput(engine: engine, paths: paths, on: loop, log: log)
        case .replay(let plan, let recording):
            engine = Engine(configuration, output: server, voice: voice)
            source = try ReplayInput(plan, recording: recording, engine: engine, server: server, on: loop)
        }
        requests = RequestHandler(server: server, engine: engine, source: source, configPath: configPath)
        server.greeting = { [unowned self] in engine.summary }
        server.onDeparture = { [unowned self] client in
            if engine.hasRegions(of: client.owner) { engine.removeRegions(of: client.owner, at: source.catchUp()) }
        }
        try startHelpers()
    }

    /// Returns on a signal to stop, or when a replay has been delivered. Throws what broke a recording off.
    package func run() throws(Diagnostic) {
        notifier.send("READY=1")
        ThisProcess.trimHeap()
        ThisProcess.trimCode()
        while !isStopping {
            let hasRequests = server.needsAttention && attendToClients()
            // Before any timer is set, since this is what the user is waiting for.
            server.flush()
            let hasInput = source.prepareToWait()
            if source.outcome != nil { break }
            loop.turn(waiting: !(hasRequests || hasInput || server.needsAttention))
        }
        stop()
        try source.outcome?.get()
    }

    private func attendToClients() -> Bool {
        server.needsAttention = requests.serve()
        server.removeDeparted()
        return server.needsAttention
    }

    private func startHelpers() throws(SystemError) {
        helpers.append(
            try Signals([.interrupt, .terminate, .hangUp], on: loop) { [unowned self] signal in
                if signal == .hangUp { reload() } else { isStopping = true }
            })
        // It is fed from the loop that reads input, so that a hung daemon cannot keep a grabbed screen dead.
        if let period = ServiceManager.watchdogPeriod {
            let watchdog = try Timer(on: loop)
            watchdog.action = { [unowned self, unowned watchdog] in
                notifier.send("WATCHDOG=1")
                watchdog.set(after: period)
            }
            watchdog.set(after: period)
            helpers.append(watchdog)
        }
        guard let configPath, configPath != "-" else { return }
        do {
            helpers.append(try FileWatcher(configPath, on: loop) { [unowned self] in reload() })
        } catch {
            log.warning("cannot watch \(configPath.printable) (\(error)); send SIGHUP after changing it")
        }
    }

    private func reload() {
        guard let configPath, configPath != "-" else { return }
        notifier.send("RELOADING=1")
        defer {
            notifier.send("READY=1")
            ThisProcess.trimHeap()
        }
        do {
            let (configuration, warnings) = try RegionFile.parse(try ConfigFile.bytes(of: configPath, waiting: false))
            for warning in warnings { log.report(warning, in: configPath) }
            engine.reload(configuration, at: source.catchUp())
            source.configurationChanged()
            requests.reloads += 1
            requests.configError = nil
            log.info("reloaded \(configPath.printable)")
        } catch {
            let now = source.catchUp()
            requests.configError = error.firstError.described(in: configPath)
            for diagnostic in error.all.prefix(20) {
                log.report(diagnostic, in: configPath)
                if diagnostic.severity == .error {
                    server.send(.error(code: "invalid_config", diagnostic, in: configPath), at: now)
                }
            }
            log.warning("\(configPath.printable) is not reloaded; the regions stay as they were")
        }
    }

    /// Clients that are behind get a moment to read the cancellations.
    private func stop() {
        notifier.send("STOPPING=1")
        server.close()
        engine.shutDown(at: source.catchUp())
        let end = Clock.now + .milliseconds(500)
        repeat {
            for client in server.clients where !client.outbox.isEmpty { client.flush() }
            if server.isAnyoneBehind { Clock.sleep(.milliseconds(5)) }
        } while server.isAnyoneBehind && Clock.now < end
        for client in server.clients { client.discardInput() }
    }
}
