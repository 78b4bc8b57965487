import TouchConfig
import TouchDaemon
import TouchRecordings
import TouchServer
import TouchSystem
import TouchTools
import TouchValues

extension Command {
    static var run: Command {
        Command(
            "run", "Run the daemon in the foreground",
            details: """
                Reads touch devices, recognizes the gestures of the region file, and sends them to every client of the
                socket. The file is reloaded when it changes, and on SIGHUP. With --replay, a recording stands in for
                the devices, and the daemon exits once all of it is delivered.
                """,
            options: [
                .config,
                Option(
                    "socket", "PATH",
                    "Listen here (default: $TOUCHD_SOCKET, else touchd.sock in /run for root and in $XDG_RUNTIME_DIR for others)"
                ),
                Option("device", "NODE", "Read this device, instead of asking udev; may be repeated", repeats: true),
                Option("no-devices", nil, "Open no device, and take touches only from clients"),
                Option("virtual-time", nil, "With --no-devices: let time pass only when a client sends 'advance'"),
                Option(
                    "state", "DIR",
                    "Keep the last valid files, and what is idle, locked, switched or scrolled, here (default: $STATE_DIRECTORY)"
                ),
                .explain, Option("replay", "REC", "Play this recording instead of reading devices"), .speed,
                Option(
                    "wait-for-clients", "N",
                    "Start the replay once N clients have subscribed, or been connected for 0.5 s"),
                Option("loop", nil, "Play the recording again and again"), .surface,
            ],
            examples: [
                "touchd run --config panel.yaml --explain": "Try a region file on the machine's touch devices",
                "touchd run --replay taps.evemu --wait-for-clients 1": "Test a client with no hardware",
            ], run: serve)
    }

    private static func serve(_ arguments: Arguments) throws(CommandError) {
        if arguments.has("no-devices"), let stray = ["device", "replay"].first(where: arguments.has) {
            throw .usage("--no-devices cannot go with --\(stray)")
        }
        guard arguments.has("no-devices") || !arguments.has("virtual-time") else {
            throw .usage("--virtual-time needs --no-devices")
        }
        let live: Daemon.Input =
            arguments.has("no-devices")
            ? .clients(onVirtualTime: arguments.has("virtual-time")) : .devices(paths: arguments.all("device"))
        var plan = try replayPlan(arguments)
        let (log, file) = (Log(mayWait: plan != nil), ConfigFile(path: arguments["config"]))
        // systemd lists every StateDirectory of the unit, with colons between them.
        let folder =
            arguments["state"] ?? ThisProcess.variable("STATE_DIRECTORY").map { String($0.prefix { $0 != ":" }) }
        let loop = try orFail("start", EventLoop.init)
        let state = try folder.map { folder throws(CommandError) in
            try orFail("start") { () throws(SystemError) in try StateFolder(at: folder, on: loop, log: log) }
        }
        let (configuration, configError) = try reporting(on: file.path) { () throws(Diagnostics) in
            (try file.loadOrRestore(from: state, log: log), [])
        }
        plan?.surface = try arguments.surfaceName(in: configuration)
        let input = try plan.map { plan throws(CommandError) in
            Daemon.Input.replay(plan, first: try reportingFirst(on: plan.name, plan.open))
        }
        let path = arguments["socket"] ?? SocketPath.forDaemon
        let inherited = ServiceManager.inheritedSocket().map(Listener.init(inherited:))
        let listener = try orFail { () throws(Failure) in if let inherited { inherited } else { try Listener(at: path) }
        }

        log.info(
            "listening on \(inherited == nil ? path.printable : "systemd's socket"), with "
                + (file.isBuiltIn ? "the built-in region until there is a \(file.path)" : file.path.printable))
        let daemon = try orFail("start") { () throws(SystemError) in
            try Daemon(
                configuration: configuration, file: file, configError: configError, state: state,
                listener: listener,
                input: input ?? live, explains: arguments.has("explain"),
                on: loop, log: log)
        }
        try reportingFirst(on: plan?.name ?? "", daemon.run)
    }

    private static func replayPlan(_ arguments: Arguments) throws(CommandError) -> ReplayPlan? {
        guard let path = arguments["replay"] else {
            if let stray = ["speed", "wait-for-clients", "loop", "surface"].first(where: arguments.has) {
                throw .usage("--\(stray) needs --replay")
            }
            return nil
        }
        guard !arguments.has("device") else {
            throw .usage("--replay stands in for the devices, so --device cannot go with it")
        }
        let isPipe = path == "-" || Files.kind(of: path) == .other
        guard !(arguments.has("loop") && isPipe) else {
            throw .usage("--loop needs a file, since a pipe can be read only once")
        }
        let speed = try arguments.speed()
        let clients =
            try arguments.value("wait-for-clients", "a number from 0 to \(SocketServer.clientLimit)") {
                Int($0).flatMap { (0...SocketServer.clientLimit).contains($0) ? $0 : nil }
            } ?? 0
        let pipe = try reportingFirst(on: path) { () throws(Diagnostic) in isPipe ? try Recording.file(at: path) : nil }
        var hasPlayed = false
        var plan = ReplayPlan(name: path) { () throws(Diagnostic) in
            let file = if let pipe { pipe } else { try Recording.file(at: path) }
            let recording = try Recording.read(from: file, at: path)
            // A loop opens the same recording again and again.
            if hasPlayed { recording.warn = nil }
            hasPlayed = true
            return recording
        }
        (plan.pipe, plan.speed, plan.clientsToWaitFor, plan.loops) = (pipe, speed, clients, arguments.has("loop"))
        return plan
    }

}
