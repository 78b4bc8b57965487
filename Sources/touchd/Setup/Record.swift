import TouchConfig
import TouchCore
import TouchRecordings
import TouchSystem
import TouchValues

extension Command {
    static var record: Command {
        Command(
            "record", "Record a touch device", operands: ["[NODE]"],
            details: """
                Writes evemu's format until it is interrupted, and fails if the device goes first.
                Comments keep udev's matrix, the port and the device's
                state, so that a replay matches the live run. NODE may be left out if there is one touch device. A
                recording shows everything that was touched, PINs included. The daemon may go on running, and grabbing.
                """,
            options: [Option("output", "FILE", "Write here instead of standard output"), .socket],
            examples: ["sudo touchd record > bug.evemu": "Make a recording for a bug report"], run: recordDevice)
    }

    private static func recordDevice(_ arguments: Arguments) throws(CommandError) {
        let session = try Session()
        let device = try TouchInput.open(arguments, .builtIn, for: .listening, status: try? arguments.status())
        let file = try arguments["output"].map { path throws(CommandError) in
            try orFail("create \(path.printable)") { () throws(SystemError) in
                try Descriptor(opening: path, to: .create)
            }
        }
        func write(_ text: String) throws(CommandError) {
            guard let file else { return try Console.write(text) }
            try orFail("write the recording") { () throws(SystemError) in try file.write(text) }
        }
        try write(EvemuWriter.header(for: device.description))
        Console.say("touchd: recording \(device.name); stop with Ctrl-C")

        var start: Instant?
        func end(because reason: String) { session.stop(.failure(.failure("\(reason), so the recording ends here"))) }
        let watch = try device.watch(in: session, onEnd: end) { events in
            let lines = events.map { event in
                var event = event
                start = start ?? event.time
                // evemu-play takes a time of zero for "no time yet".
                event.time = Instant(nanoseconds: 1000) + (event.time - (start ?? .zero))
                return EvemuWriter.line(for: event)
            }
            session.perform { () throws(CommandError) in try write(lines.joined()) }
        }
        defer { withExtendedLifetime(watch) {} }
        try session.run()
        if start == nil { Console.say("touchd: warning: the device sent nothing") }
    }
}
