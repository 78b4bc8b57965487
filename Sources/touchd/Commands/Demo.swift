import TouchConfig
import TouchCore
import TouchDaemon
import TouchRecordings
import TouchSystem
import TouchTools
import TouchValues

extension Command {
    static var demo: Command {
        Command(
            "demo", "See touchd work, with no hardware and no files",
            details: """
                Starts a daemon on a socket of its own, plays it a built-in recording, and watches it as a client. On a
                terminal it draws the map of 'touchd watch --map'; elsewhere it prints the events.
                """,
            options: [
                .json, .speed,
                Option(
                    "print", "WHAT", "Print the demo's regions or recording instead", choices: ["regions", "recording"]),
            ],
            examples: [
                "touchd demo": "Watch the made-up fingers",
                "touchd demo --print recording | touchd replay - --explain": "Have a recording to try things on",
            ], run: Demo.show)
    }
}

extension Demo {
    fileprivate static func show(_ arguments: Arguments) throws(CommandError) {
        if let text = try arguments.value(
            "print", "regions or recording", { ["regions": regions, "recording": recording][$0] })
        {
            return try Console.write(text)
        }
        let bytes = Array(recording.utf8)
        var plan = ReplayPlan(name: "demo") { () throws(Diagnostic) in try Recording(bytes: bytes) }
        (plan.speed, plan.clientsToWaitFor) = (try arguments.speed(), 1)
        let input = Daemon.Input.replay(plan, first: try reportingFirst(on: plan.name, plan.open))
        let configuration = try reporting(on: plan.name) { () throws(Diagnostics) in
            try RegionFile.parse(Array(regions.utf8))
        }

        let path = "/tmp/touchd-demo-\(ThisProcess.id)-\(UInt32.random(in: 0 ... .max)).sock"
        let listener = try orFail { () throws(Failure) in try Listener(at: path) }
        let loop = try orFail("start", EventLoop.init)
        let daemon = try orFail("start") { () throws(SystemError) in
            try Daemon(
                configuration: configuration, file: nil, listener: listener, input: input, explains: false,
                on: loop, log: Log())
        }
        let style: Watcher.Style = arguments.has("json") ? .json : Descriptor.output.isInteractive ? .map : .lines
        // Once the client is connected the file has served, and a closed pipe may end the process at any moment.
        let watcher = try Watcher(socket: path, style: style, filter: nil, on: loop, onConnected: listener.removeFile)
        try reportingFirst(on: plan.name, daemon.run)
        for _ in 0..<64 { loop.turn(waiting: false) }
        try watcher.finish(leavingMap: true)
    }
}
