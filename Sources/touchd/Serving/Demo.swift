import TouchConfig
import TouchCore
import TouchDaemon
import TouchProtocol
import TouchRecordings
import TouchSystem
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

private enum Demo {
    static let regions = """
        size: [800, 480]
        regions:
          - {name: photo, frame: [260, 30, 510, 320], gestures: [tap, {type: tap, name: zoom, count: 2}, swipe, pinch]}
          - {name: knob, frame: [50, 40, 160, 160], shape: circle, gestures: [rotate]}
          - {name: stop, frame: [50, 260, 160, 80], shape: {type: rounded_rect, radius: 16}, hit_slop: 12, gestures: [tap, long_press]}
          - {name: volume, frame: [50, 390, 720, 60], shape: capsule, gestures: [{type: drag, axis: horizontal}]}

        """

    static var recording: String {
        let turn = [(24, 47), (38, 37), (48, 23), (53, 6), (52, -11)].map { (x: Int32, y: Int32) in
            Step.glide(100, [0: (130 + x, 120 - y), 1: (130 - x, 120 + y)])
        }
        let scenes: [[Step]] = [
            Step.tap(84, 322), [.down(184, 322), .wait(700), .up],
            [.down(100, 432), .glide(600, [0: (340, 432)]), .wait(150), .up],
            Step.tap(700, 90, thenWait: 100) + Step.tap(704, 92),
            [.down(720, 310), .glide(250, [0: (420, 310)]), .wait(10), .up],
            [.down(138, 68), .down(122, 172, finger: 1)] + turn + [.wait(100), .up, .up(finger: 1)],
            [
                .down(480, 190), .down(540, 160, finger: 1), .glide(500, [0: (380, 240), 1: (640, 110)]), .wait(100),
                .up, .up(finger: 1),
            ],
        ]
        let events = scenes.flatMap { $0 + [.wait(450)] }.events
        return EvemuWriter.header(for: .panel(named: "Demo Panel", width: 800, height: 480))
            + events.map(EvemuWriter.line).joined()
    }

    static func show(_ arguments: Arguments) throws(CommandError) {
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
                configuration: configuration, configPath: nil, listener: listener, input: input, explains: false,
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
