import TouchCore
import TouchTools

extension Command {
    static var calibrate: Command {
        Command(
            "calibrate", "Find a panel's orientation and calibration", operands: ["[NODE]"],
            details: """
                Draws five targets in the terminal, which must fill the panel, and prints the lines for the region file.
                With --tty it draws on the panel's own console, in front of any desktop. With no terminal, it says where
                to touch. The daemon may go on running, and grabbing; touches then press only critical regions.
                """,
            options: [
                Option("save", nil, "Write the result to calibration.d, beside the region file; it applies at once"),
                Option("udev", nil, "Print the udev rule that gives libinput the same result"),
                Option("tty", "TTY", "Draw the targets on this terminal"),
                Option("pointercal", "FILE", "Convert this tslib file instead of asking for touches"),
                Option("xorg", "FILE", "Convert this xorg.conf file instead of asking for touches"),
                Option(
                    "config", "FILE", "The region file (default: the running daemon's, else /etc/touchd/regions.yaml)"),
                .size, .socket, .json,
            ],
            examples: [
                "sudo touchd calibrate --save --tty /dev/tty1": "Calibrate the panel from an SSH login",
                "sudo touchd calibrate --save --xorg 99-calibration.conf": "Use the calibration that a vendor ships",
                "sudo touchd calibrate --pointercal /etc/pointercal": "Keep a calibration made with ts_calibrate",
            ], run: findCalibration)
    }

    private static func findCalibration(_ arguments: Arguments) throws(CommandError) {
        guard !(arguments.has("xorg") && arguments.has("pointercal")) else {
            throw .usage("give --xorg or --pointercal, not both")
        }
        var task = CalibrationTask(daemon: arguments.daemon)
        task.node = arguments.operands.first
        task.regionFile = arguments["config"]
        task.terminal = arguments["tty"]
        task.source = arguments["xorg"].map { .xorg($0) } ?? arguments["pointercal"].map { .pointercal($0) }
        task.size = try arguments.size()
        task.saves = arguments.has("save")
        task.printsRule = arguments.has("udev")
        try task.run(asJSON: arguments.has("json"))
    }
}
