import TouchCore
import TouchDaemon
import TouchRecordings
import TouchSystem
import TouchValues

extension Command {
    static var record: Command {
        Command(
            "record", "Record a touch device", operands: ["[NODE]"],
            details: """
                Writes evemu's format until it is interrupted. Comments keep udev's matrix, the port and the device's
                state, so that a replay matches the live run. NODE may be left out if there is one touch device. A
                recording shows everything that was touched, PINs included.
                """,
            options: [Option("output", "FILE", "Write here instead of standard output")],
            examples: ["sudo touchd record > bug.evemu": "Make a recording for a bug report"], run: recordDevice)
    }

    private static func recordDevice(_ arguments: Arguments) throws(CommandError) {
        let session = try Session()
        let device = try DeviceReport.choose(arguments.operands.first)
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
        Console.say("touchd: recording \(device.node.path) \(device.description.name.quoted); stop with Ctrl-C")

        var start: Instant?
        func drain() {
            var text = ""
            do {
                while try device.read({ events, _ in
                    for index in events.indices {
                        var event = events[index]
                        start = start ?? event.time
                        // evemu-play takes a time of zero for "no time yet".
                        event.time = Instant(nanoseconds: 1000) + (event.time - (start ?? .zero))
                        text += EvemuWriter.line(for: event)
                    }
                }) {}
            } catch {
                Console.say("touchd: the device is gone")
                session.stop()
            }
            session.perform { () throws(CommandError) in try write(text) }
        }
        let watch = try orFail("start") { () throws(SystemError) in
            try session.loop.watch(device.descriptor) { _ in drain() }
        }
        defer { withExtendedLifetime(watch) {} }
        try session.run()
        if start == nil { Console.say("touchd: warning: the device sent nothing") }
    }
}
