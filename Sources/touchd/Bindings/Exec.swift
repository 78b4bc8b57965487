import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

extension Command {
    static var exec: Command {
        Command(
            "exec", "Run commands, press keys and set the backlight on gestures", operands: ["BINDINGS"],
            details: """
                Connects as a client, and runs the commands of the bindings file as the calling user. An event reaches a
                command only through variables such as TOUCHD_REGION, TOUCHD_X and TOUCHD_EVENT. Keys and clicks need
                access to /dev/uinput, and the backlight the group video. The file is reloaded when it is saved.
                """,
            options: [.socket, Option("check", nil, "Only report the errors in the file")],
            examples: ["touchd exec ~/.config/touchd/bindings.yaml": "What the user unit touchd-exec.service does"],
            run: execute)
    }

    private static func execute(_ arguments: Arguments) throws(CommandError) {
        let path = arguments.operands[0]
        if arguments.has("check") {
            let bindings = try reporting(on: path) { () throws(Diagnostics) in
                try BindingsFile.parse(try Document.bytes(of: path), from: path, keys: .kernel)
            }
            return try Console.write("\(path.printable): \(bindings.count.counting("binding")), no errors\n")
        }

        ThisProcess.withholdLeaseCapability()
        let (session, log) = (try Session(), Log())
        let runner = try orFail("start") { () throws(SystemError) in
            try BindingRunner(file: path, socket: arguments["socket"], on: session.loop, log: log)
        }
        session.onSignal = { _ in runner.reapChildren() }
        var timer = MessageTimer(connectedAt: .zero)
        let connection = try orFail("start") { () throws(SystemError) in
            try PersistentConnection(to: arguments["socket"], on: session.loop) { event, connection in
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
