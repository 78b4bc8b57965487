import TouchConfig
import TouchSystem
import TouchValues

/// Puts the bindings file in force, at first and whenever it is saved. One that cannot be used leaves the old bindings.
final class BindingsReloader {
    private let path: String
    private let log: Log
    private let runner: BindingRunner
    private let onReload: () -> Void
    private var watcher: FileWatcher<Result<[UInt8], Diagnostics>>?

    /// Fails if the file cannot be used. While it is still being written, there are no bindings.
    init(path: String, for runner: BindingRunner, on loop: EventLoop, log: Log, onReload: @escaping () -> Void)
        throws(CommandError)
    {
        (self.path, self.log, self.runner, self.onReload) = (path, log, runner, onReload)
        if path != "-" && Files.kind(of: path) == .regular {
            watcher = try orFail("start") { () throws(SystemError) in
                try FileWatcher(path, on: loop, read: { Self.read(path) }, take: { [unowned self] in $0.map(reload) })
            }
        }
        if let failure = watcher?.failure {
            log.warning("cannot watch \(path.printable) (\(failure)); restart after changing it")
        }
        guard let bytes = Self.read(path, waiting: true) else {
            log.warning(Files.unfinishedMessage(for: path))
            return
        }
        try putInForce(bytes)
    }

    private static func read(_ path: String, waiting: Bool = false) -> Result<[UInt8], Diagnostics>? {
        do { return try Document.finishedBytes(of: path, waiting: waiting).map(Result.success) } catch {
            return .failure(error)
        }
    }

    private func putInForce(_ bytes: Result<[UInt8], Diagnostics>) throws(CommandError) {
        let bindings = try reporting(on: path) { () throws(Diagnostics) in
            try BindingsFile.parse(bytes.get(), from: path, keys: .kernel)
        }
        try orFail { () throws(Failure) in try runner.replaceBindings(with: bindings) }
    }

    private func reload(_ bytes: Result<[UInt8], Diagnostics>) {
        do {
            try putInForce(bytes)
            onReload()
            log.info("reloaded \(path.printable)")
        } catch {
            if case .failure(let message) = error { log.error(message) }
            log.warning("\(path.printable) is not reloaded; the bindings stay as they were")
        }
    }
}
