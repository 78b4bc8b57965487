import TouchConfig
import TouchCore
import TouchServer
import TouchSystem
import TouchValues

/// Keeps the saved calibrations in force. It is apart from `Reloader`, so that a bad file of one kind holds up no other.
final class CalibrationReloader {
    private typealias Reading = Result<(files: CalibrationFolder.Contents, parsed: [SavedCalibration]), Diagnostics>

    /// Why the folder on disk is not the one in force.
    private(set) var lastError: String?

    private let folder: CalibrationFolder
    private let server: Server
    private let state: StateFolder?
    private let log: Log
    private var watcher: FileWatcher<Reading>?

    init(
        _ folder: CalibrationFolder, server: Server, state: StateFolder?,
        on loop: EventLoop, log: Log
    ) throws(SystemError) {
        self.folder = folder
        (self.server, self.state, self.log) = (server, state, log)
        watcher = try FileWatcher(
            folder.path, entries: CalibrationFolder.isCalibration, on: loop, read: { Self.read(folder) },
            take: { [unowned self] in take($0) })
        if let failure = watcher?.failure {
            log.warning("cannot watch \(folder.path.printable) (\(failure)); send SIGHUP after changing it")
        }
        take(Self.read(folder))
    }

    /// What a daemon starts with. An uncalibrated panel would press the wrong things, so if the folder cannot be used
    /// the copies in `state` stand in, or else those of its files that are valid.
    static func initial(in folder: CalibrationFolder, state: StateFolder?) -> [SavedCalibration] {
        if let calibrations = try? folder.load() { return calibrations }
        let copies = (try? folder.parse(state?.calibrations ?? [:])) ?? []
        return copies.isEmpty ? folder.loadValidFiles() : copies
    }

    var isReading: Bool { watcher?.isReading == true }

    func reload() { watcher?.readNow() }

    private static func read(_ folder: CalibrationFolder) -> Reading? {
        do {
            guard let files = try folder.read() else { return nil }
            return .success((files, try folder.parse(files)))
        } catch {
            return .failure(error)
        }
    }

    private func take(_ reading: Reading?) {
        // A `status` may be waiting for this.
        server.clients.needsAttention = true
        switch reading {
        case nil: lastError = Files.unfinishedMessage(for: folder.path)
        case .success(let (files, calibrations))?:
            state?.save(calibrations: files)
            lastError = nil
            guard calibrations != server.engine.configuration.calibrations else { return }
            var configuration = server.engine.configuration
            configuration.calibrations = calibrations
            server.reload(configuration)
            log.info("reloaded \(folder.path.printable)")
        case .failure(let error)?:
            lastError = error.firstError.described(in: folder.path)
            server.report(error, in: folder.path)
            log.warning("\(folder.path.printable) is not reloaded; the last valid calibrations stay in force")
        }
    }
}
