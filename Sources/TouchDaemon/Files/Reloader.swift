import TouchConfig
import TouchCore
import TouchServer
import TouchSystem
import TouchValues

/// Puts the region file in force again when it changes, or says why it cannot.
final class Reloader {
    private struct Reading {
        /// Whether there is no file, and the user has named none.
        let isBuiltIn: Bool
        let contents: Result<ConfigFile.Contents, Diagnostics>
    }

    let path: String?
    private(set) var count = 0

    private let server: Server
    private let notifier: ServiceManager.Notifier
    private let state: StateFolder?
    private let log: Log
    private var lastError: String?
    /// Whether the built-in region is in force.
    private var isBuiltIn: Bool
    private var watcher: FileWatcher<Reading>?
    private var calibrations: CalibrationReloader?

    /// `problem` is why the daemon has not started on the file.
    init(
        _ file: ConfigFile?, problem: String?, server: Server,
        notifier: ServiceManager.Notifier, state: StateFolder?, on loop: EventLoop, log: Log
    ) throws(SystemError) {
        path = file?.path
        lastError = problem
        isBuiltIn = file?.isBuiltIn == true
        self.server = server
        self.notifier = notifier
        self.state = state
        self.log = log
        // Standard input has no folder, and can be read only once.
        guard let file, let folder = file.calibrationFolder else { return }
        calibrations = try CalibrationReloader(
            folder, server: server, state: state, on: loop, log: log)
        watcher = try FileWatcher(file.path, on: loop) {
            file.read().map { Reading(isBuiltIn: file.isBuiltIn, contents: $0) }
        } take: { [unowned self] in
            take($0, from: file.path)
        }
        if let failure = watcher?.failure {
            log.warning("cannot watch \(file.path.printable) (\(failure)); send SIGHUP after changing it")
        }
        // The writer may have closed the file before it was watched.
        if problem == Files.unfinishedMessage(for: file.path) { watcher?.readNow() }
    }

    /// Why a file on disk is not the one in force.
    var problem: String? { lastError ?? calibrations?.lastError }
    var isReading: Bool { watcher?.isReading == true || calibrations?.isReading == true }

    func reload() {
        calibrations?.reload()
        watcher?.readNow()
    }

    private func take(_ reading: Reading?, from file: String) {
        // A `status` may be waiting for this.
        server.clients.needsAttention = true
        guard let reading else { return awaitWriter(of: file) }
        guard !(reading.isBuiltIn && isBuiltIn) else { return lastError = nil }
        notifier.send("RELOADING=1")
        defer { notifier.send("READY=1") }
        switch reading.contents {
        case .success(let contents):
            putInForce(contents, from: file)
        case .failure(let error):
            lastError = error.firstError.described(in: file)
            server.report(error, in: file)
            log.warning("\(file.printable) is not reloaded; the regions stay as they were")
        }
        ThisProcess.trimMemory()
    }

    private func putInForce(_ contents: ConfigFile.Contents, from file: String) {
        var configuration = contents.configuration
        configuration.calibrations = server.engine.configuration.calibrations
        for warning in contents.warnings.prefix(20) { log.report(warning, in: file) }
        server.reload(configuration)
        state?.save(regionFile: contents.bytes)
        count += 1
        lastError = nil
        isBuiltIn = false
        log.info("reloaded \(file.printable)")
    }

    private func awaitWriter(of file: String) {
        let message = Files.unfinishedMessage(for: file)
        if lastError != message { log.info(message) }
        lastError = message
    }
}
