import TouchConfig
import TouchCore
import TouchSystem
import TouchValues

/// Keeps the saved calibrations in force. It is apart from `Reloader`, so that a bad file of one kind holds up no other.
final class CalibrationReloader {
    /// Why the folder on disk is not the one in force.
    private(set) var lastError: String?

    private let folder: CalibrationFolder
    private let engine: Engine
    private let source: any InputSource
    private let server: Server
    private let state: StateFolder?
    private let log: Log
    private var watcher: FileWatcher?

    init(
        _ folder: CalibrationFolder, engine: Engine, source: any InputSource, server: Server, state: StateFolder?,
        on loop: EventLoop, log: Log
    ) {
        (self.folder, self.engine, self.source) = (folder, engine, source)
        (self.server, self.state, self.log) = (server, state, log)
        do {
            watcher = try FileWatcher(folder.path, entries: CalibrationFolder.isCalibration, on: loop) {
                [unowned self] in reload()
            }
        } catch {
            log.warning("cannot watch \(folder.path.printable) (\(error)); send SIGHUP after changing it")
        }
        reload()
    }

    /// What a daemon starts with. An uncalibrated panel would press the wrong things, so the copies in `state` stand in.
    static func initial(in folder: CalibrationFolder, state: StateFolder?) -> [SavedCalibration] {
        let isWhole = state == nil || !folder.hasWriter
        return (isWhole ? try? folder.load() : nil) ?? (try? folder.parse(state?.calibrations ?? [:])) ?? []
    }

    func reload() {
        let read = { [folder] in Result { () throws(Diagnostics) in try folder.read() } }
        guard let contents = watcher == nil ? read() : watcher?.whileSettled(read) else {
            return lastError = ConfigFile.waitingMessage(for: folder.path)
        }
        do {
            var configuration = engine.configuration
            configuration.calibrations = try folder.parse(contents.get())
            state?.save(calibrations: try contents.get())
            lastError = nil
            guard configuration.calibrations != engine.configuration.calibrations else { return }
            engine.reload(configuration, at: source.catchUp())
            source.configurationChanged()
            log.info("reloaded \(folder.path.printable)")
        } catch {
            lastError = error.firstError.described(in: folder.path)
            server.report(error, in: folder.path, at: source.time)
            log.warning("\(folder.path.printable) is not reloaded; the last valid calibrations stay in force")
        }
    }
}
