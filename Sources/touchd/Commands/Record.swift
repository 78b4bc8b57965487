import TouchCore
import TouchTools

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
            examples: ["sudo touchd record > bug.evemu": "Make a recording for a bug report"]
        ) { arguments throws(CommandError) in
            try Recorder.record(arguments.operands.first, to: arguments["output"], beside: arguments.daemon)
        }
    }
}
