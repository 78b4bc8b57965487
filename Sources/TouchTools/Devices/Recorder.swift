import TouchConfig
import TouchCore
import TouchRecordings
import TouchSystem
import TouchValues

/// `touchd record`
package enum Recorder {
    /// Records a device to the file `output`, or with none to standard output.
    package static func record(_ node: String?, to output: String?, beside daemon: RemoteDaemon) throws(CommandError) {
        let session = try Session()
        let device = try TouchInput.open(node, .builtIn, from: daemon, for: .listening, status: try? daemon.status())
        let file = try output.map { path throws(CommandError) in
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
