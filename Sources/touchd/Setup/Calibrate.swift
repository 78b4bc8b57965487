import TouchConfig
import TouchCore
import TouchDevices
import TouchProtocol
import TouchSystem
import TouchValues

extension Command {
    static var calibrate: Command {
        Command(
            "calibrate", "Find a panel's orientation and calibration", operands: ["[NODE]"],
            details: """
                Draws five targets in the terminal, which must fill the panel, and prints the lines for the region file.
                With --tty it draws on the panel's own console, in front of any desktop. With no terminal, it says where
                to touch. The daemon may go on running, and grabbing; the touches press nothing meanwhile.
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
        let status = try? arguments.status()
        let served = status?.config.flatMap { status?.path(of: $0) }
        let file = ConfigFile(
            path: arguments["config"] ?? (served == RegionFile.defaultPath || status?.config == "-" ? nil : served))
        let (configuration, givenSize) = (try reporting(on: file.path, file.loadRegions), try arguments.size())
        let foreign = try ForeignCalibration(arguments, size: givenSize)
        let input = try TouchInput.open(
            arguments, configuration, for: foreign == nil ? .taking : .describing, status: status)
        // The panel comes back only once the new calibration is in force.
        defer { withExtendedLifetime(input) {} }
        let device = input.description
        let hasNamesake = Udev().nodes().contains {
            $0.id != input.id && !$0.isOurs && $0.sysfsDescription.isLike(device)
        }
        let saver =
            arguments.has("save") ? try CalibrationSaver(for: device, beside: file, hasNamesake: hasNamesake) : nil

        let surface = configuration.surface(for: device, isChosen: true)?.settings.geometry ?? GeometrySettings()
        let result: Calibration
        if let foreign {
            result = try foreign.calibration(of: device, size: givenSize ?? surface.statedSize)
        } else {
            let samples = try Targets(arguments).collect(from: input)
            result = try orFail { () throws(CalibrationError) in
                try Calibration(fitting: samples, of: device, size: givenSize ?? surface.statedSize)
            }
        }
        let rule = try orFail { () throws(CalibrationError) in
            arguments.has("udev") ? device.udevRule(try result.libinputMatrix(for: device), byPort: hasNamesake) : nil
        }
        let saved = try orFail { () throws(CalibrationError) in
            saver == nil ? nil : try result.preceding(surface, on: device)
        }
        if let saver, let saved {
            try saver.save(saved)
            let isServed = status?.devices.contains { $0.summary.device == input.id } == true
            if isServed, let problem = saver.awaitDaemon(arguments, device: input.id) {
                Log().warning("the daemon has not put \(saver.path.printable) in force: \(problem)")
            }
        }
        try show(result, saved: saved, in: saver?.path, rule: rule, asJSON: arguments.has("json"))
    }

    private static func show(_ result: Calibration, saved: Calibration?, in file: String?, rule: String?, asJSON: Bool)
        throws(CommandError)
    {
        let settings = saved?.settings(mayRotate: false) ?? result.settings()
        if asJSON {
            let common: JSON = [
                "settings": .object(settings.map { ($0.key, .literal($0.value)) }), "error": JSON(points: result.error),
                "size": JSON(result.size),
            ]
            return try Console.write(
                json: common + (file.map { ["file": JSON($0)] } ?? [:]) + (rule.map { ["udev": JSON($0)] } ?? [:]))
        }
        var lines = [
            "# Remaining error: \(result.error.brief) points at most, on \(result.size.width.brief) x \(result.size.height.brief)."
        ]
        if let file { lines.append("# Saved in \(file.printable).") }
        if let rule {
            lines += [
                "# For /etc/udev/rules.d/90-touch-calibration.rules; it applies when the device is next plugged in:",
                rule,
            ]
        }
        if file == nil && rule == nil {
            lines.append(
                "# Paste into the surface, in place of any range, swap_axes, invert_x, invert_y, rotate and calibration:"
            )
            lines += settings.map { "\($0.key): \($0.value)" }
        }
        try Console.write(lines.map { $0 + "\n" }.joined())
    }
}

extension DeviceDescription {
    fileprivate func isLike(_ other: DeviceDescription) -> Bool {
        contactProtocol != nil && name.trimmed == other.name.trimmed
    }

    /// A rule cannot quote, so `?` stands for each byte of a text that would mean something there.
    func udevRule(_ matrix: Matrix, byPort: Bool) -> String {
        func pattern(_ text: String) -> String {
            text.replacing {
                $0.isControl || "\"\\*[|".unicodeScalars.contains($0)
                    ? String(repeating: "?", count: $0.utf8.count) : nil
            }
        }
        let place = (byPort ? port : nil).map { "ENV{ID_PATH}==\"\(pattern($0))\", " } ?? ""
        return "SUBSYSTEM==\"input\", KERNEL==\"event*\", ATTRS{name}==\"\(pattern(name))\", \(place)"
            + "ENV{\(Self.calibrationProperty)}=\"\(matrix.numbers.map(\.precise).joined(separator: " "))\""
    }
}
