import TouchConfig
import TouchCore
import TouchDaemon
import TouchProtocol
import TouchSystem
import TouchValues

extension Command {
    static var calibrate: Command {
        Command(
            "calibrate", "Find a panel's orientation and calibration", operands: ["[NODE]"],
            details: """
                Draws five targets in the terminal, which must fill the panel, and prints the lines for the region file.
                Over SSH, draw on the panel's own console with --tty. With no terminal, it says where to touch.
                """,
            options: [
                .config, .size, Option("tty", "TTY", "Draw the targets on this terminal"),
                Option("pointercal", "FILE", "Convert this tslib file instead of asking for touches"), .json,
            ],
            examples: [
                "sudo touchd calibrate --tty /dev/tty1": "Calibrate the panel from an SSH login",
                "sudo touchd calibrate --pointercal /etc/pointercal": "Keep a calibration made with ts_calibrate",
            ], run: findCalibration)
    }

    private static func findCalibration(_ arguments: Arguments) throws(CommandError) {
        let (configuration, givenSize) = (try arguments.configuration(), try arguments.size())
        let path = arguments["pointercal"]
        let text = try path.map { path throws(CommandError) in
            try orFail("read \(path.printable)") { () throws(SystemError) in
                try Descriptor(opening: path).readAll(limit: 4096)
            }
        }
        let pointercal = try orFail(path.map { "convert \($0.printable)" }) { () throws(CalibrationError) in
            try text.map { text throws(CalibrationError) in
                try Pointercal(String(decoding: text, as: UTF8.self), size: givenSize)
            }
        }
        let device = try DeviceReport.choose(arguments.operands.first, configuration, forReading: pointercal == nil)
        let result: Calibration
        if let pointercal, let path {
            if let warning = pointercal.scaleWarning(for: device.description) {
                Log().warning("\(path.printable): \(warning)")
            }
            result = try orFail("convert \(path.printable)") { () throws(CalibrationError) in
                try pointercal.calibration(of: device.description)
            }
        } else {
            let surface = configuration.surface(for: device.description, isChosen: true)
            let (samples, size) = (
                try Targets(arguments).collect(from: device), givenSize ?? surface?.settings.geometry.statedSize
            )
            result = try orFail { () throws(CalibrationError) in
                try Calibration(fitting: samples, of: device.description, size: size)
            }
        }

        if arguments.has("json") {
            let settings = JSON.object(result.settings.map { ($0.key, .literal($0.value)) })
            return try Console.write(json: [
                "settings": settings, "error": JSON(points: result.error), "size": JSON(result.size),
            ])
        }
        try Console.write(
            """
            # Remaining error: \(result.error.brief) points at most, on \(result.size.width.brief) x \(result.size.height.brief).
            # Paste into the surface, in place of any range, swap_axes, invert_x, invert_y, rotate and calibration:
            \(result.settings.map { "\($0.key): \($0.value)\n" }.joined())
            """)
    }
}
