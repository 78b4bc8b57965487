import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

/// `touchd exec`: a client that carries out a bindings file.
package struct BindingsProgram {
    private let path: String

    package init(path: String) { self.path = path }

    package func check() throws(CommandError) {
        let bindings = try reporting(on: path) { () throws(Diagnostics) in
            try BindingsFile.parse(try Document.bytes(of: path), from: path, keys: .kernel)
        }
        try Console.write("\(path.printable): \(bindings.count.counting("binding")), no errors\n")
    }

    package func run(socket: String?) throws(CommandError) {
        ThisProcess.withholdLeaseCapability()
        let (session, log) = (try Session(), Log())
        let runner = try orFail("start") { () throws(SystemError) in
            try BindingRunner(file: path, socket: socket, on: session.loop, log: log)
        }
        session.onSignal = { _ in runner.reapChildren() }
        var timer = MessageTimer(connectedAt: .zero)
        let connection = try orFail("start") { () throws(SystemError) in
            try PersistentConnection(to: socket, on: session.loop) { event, connection in
                switch event {
                case .connected(let time):
                    timer = MessageTimer(connectedAt: time)
                    connection.send(.subscribe())
                    connection.send(.status(), id: BindingRunner.statusRequest)
                case .received(let lines): runner.handle(lines.compactMap { timer.message(from: $0, at: Clock.now) })
                case .lost:
                    log.info("the daemon has gone; reconnecting")
                    runner.loseDaemon()
                case .unavailable(let reason):
                    log.warning("\(reason); waiting")
                    runner.loseDaemon()
                }
            }
        }
        runner.backlight.send = { [unowned connection] in connection.send($0, id: $1) }
        defer { runner.loseDaemon() }
        let reloader = try BindingsReloader(path: path, for: runner, on: session.loop, log: log) {
            connection.send(.status(), id: BindingRunner.statusRequest)
        }
        defer { withExtendedLifetime(reloader) {} }
        try session.run()
    }
}
