import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// Puts the region file in force again when it changes, or says why it cannot.
final class Reloader {
    let path: String?
    private(set) var count = 0
    /// Why the file on disk is not the one in force.
    var lastError: String?
    private let engine: Engine
    private let source: any InputSource
    private let server: Server
    private let notifier: ServiceManager.Notifier
    private let state: StateFolder?
    private let log: Log
    private var watcher: FileWatcher?
    private(set) var calibrations: CalibrationReloader?

    init(
        path: String?, engine: Engine, source: any InputSource, server: Server, notifier: ServiceManager.Notifier,
        state: StateFolder?, on loop: EventLoop, log: Log
    ) {
        self.path = path
        self.engine = engine
        self.source = source
        self.server = server
        self.notifier = notifier
        self.state = state
        self.log = log
        guard let file else { return }
        calibrations = CalibrationReloader(
            CalibrationFolder(besideRegionFile: file), engine: engine, source: source, server: server, state: state,
            on: loop, log: log)
        do {
            watcher = try FileWatcher(file, on: loop) { [unowned self] in reload() }
        } catch {
            log.warning("cannot watch \(file.printable) (\(error)); send SIGHUP after changing it")
        }
    }

    /// Standard input can be read only once.
    private var file: String? { path == "-" ? nil : path }

    func reload() {
        guard let file else { return }
        calibrations?.reload()
        let read = { Result { () throws(Diagnostics) in try Document.bytes(of: file, waiting: false) } }
        guard let bytes = watcher == nil ? read() : watcher?.whileSettled(read) else { return awaitWriter(of: file) }
        notifier.send("RELOADING=1")
        defer {
            notifier.send("READY=1")
            ThisProcess.trimMemory()
        }
        do {
            var (configuration, warnings) = try ConfigFile.parse(bytes.get(), from: file)
            configuration.calibrations = engine.configuration.calibrations
            for warning in warnings.prefix(20) { log.report(warning, in: file) }
            engine.reload(configuration, at: source.catchUp())
            for client in server.clients where client.isInspecting {
                client.hasControl = configuration.givesControl(to: client.user)
            }
            source.configurationChanged()
            state?.save(regionFile: try bytes.get())
            count += 1
            lastError = nil
            log.info("reloaded \(file.printable)")
        } catch {
            lastError = error.firstError.described(in: file)
            server.report(error, in: file, at: source.catchUp())
            log.warning("\(file.printable) is not reloaded; the regions stay as they were")
        }
    }

    private func awaitWriter(of file: String) {
        let message = ConfigFile.waitingMessage(for: file)
        if lastError != message { log.info(message) }
        lastError = message
    }
}
