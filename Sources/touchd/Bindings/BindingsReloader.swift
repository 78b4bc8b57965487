import TouchConfig
import TouchDaemon
import TouchSystem
import TouchValues

/// Reads the bindings file again whenever it is saved. One that cannot be used leaves the old bindings in force.
final class BindingsReloader {
    private let path: String
    private let log: Log
    private let runner: BindingRunner
    private let onReload: () -> Void
    private var watcher: FileWatcher?

    init(path: String, for runner: BindingRunner, on loop: EventLoop, log: Log, onReload: @escaping () -> Void) {
        (self.path, self.log, self.runner, self.onReload) = (path, log, runner, onReload)
        guard path != "-" && Files.kind(of: path) == .regular else { return }
        do { watcher = try FileWatcher(path, on: loop) { [unowned self] in reload() } } catch {
            log.warning("cannot watch \(path.printable) (\(error)); restart after changing it")
        }
    }

    private func reload() {
        let read = { [path] in Result { () throws(Diagnostics) in try Document.bytes(of: path, waiting: false) } }
        guard let bytes = watcher?.whileSettled(read) else { return }
        do throws(CommandError) {
            let bindings = try reporting(on: path) { () throws(Diagnostics) in
                try BindingsFile.parse(bytes.get(), from: path, keys: .kernel)
            }
            try orFail { () throws(Failure) in try runner.replaceBindings(with: bindings) }
            onReload()
            log.info("reloaded \(path.printable)")
        } catch {
            if case .failure(let message) = error { log.error(message) }
            log.warning("\(path.printable) is not reloaded; the bindings stay as they were")
        }
    }
}
