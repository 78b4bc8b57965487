import TouchSystem

/// An event loop that runs until it is told to stop, or a signal would end the process.
final class Session {
    let loop: EventLoop
    var onSignal: (Signals.Signal) -> Void = { _ in }
    private var signals: Signals?
    private var outcome: Result<Void, CommandError>?

    init() throws(CommandError) {
        loop = try orFail("start", EventLoop.init)
        signals = try orFail("start") { () throws(SystemError) in
            try Signals([.fatal, .childExited, .windowResized], on: loop) {
                [unowned self] signal in
                if signal == .childExited || signal == .windowResized { onSignal(signal) } else { stop() }
            }
        }
    }

    func stop(_ result: Result<Void, CommandError> = .success(())) { outcome = outcome ?? result }

    /// For handlers, which cannot throw: a failure stops the session.
    func perform(_ work: () throws(CommandError) -> Void) {
        do { try work() } catch { stop(.failure(error)) }
    }

    func run() throws(CommandError) {
        while outcome == nil { loop.turn() }
        try outcome?.get()
    }
}
