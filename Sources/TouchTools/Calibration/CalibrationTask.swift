import TouchConfig
import TouchCore
import TouchDevices
import TouchProtocol
import TouchSystem
import TouchValues

/// `touchd calibrate`: finds a panel's calibration, and prints or saves it.
package struct CalibrationTask {
    package var node: String?
    package var regionFile: String?
    /// Where to draw the targets.
    package var terminal: String?
    /// A file to convert, in place of asking for touches.
    package var source: ForeignCalibration.Source?
    package var size: Size?
    package var saves = false
    package var printsRule = false

    private let daemon: RemoteDaemon

    package init(daemon: RemoteDaemon) { self.daemon = daemon }

    package func run(asJSON: Bool) throws(CommandError) {
        let status = try? daemon.status()
        let served = status?.config.flatMap { status?.path(of: $0) }
        let file = ConfigFile(
            path: regionFile ?? (served == RegionFile.defaultPath || status?.config == "-" ? nil : served))
        let configuration = try reporting(on: file.path, file.loadRegions)
        let foreign = try source.map { source throws(CommandError) in try ForeignCalibration(source, size: size) }
        let input = try TouchInput.open(
            node, configuration, from: daemon, for: foreign == nil ? .taking : .describing, status: status)
        // The panel comes back only once the new calibration is in force.
        defer { withExtendedLifetime(input) {} }
        let device = input.description
        let hasNamesake = Udev().nodes().contains {
            $0.id != input.id && !$0.isOurs && $0.sysfsDescription.isLike(device)
        }
        let saver =
            saves ? try CalibrationSaver(for: device, beside: file, hasNamesake: hasNamesake) : nil

        let surface = configuration.surface(for: device, isChosen: true)?.settings.geometry ?? GeometrySettings()
        let result: Calibration
        if let foreign {
            result = try foreign.calibration(of: device, size: size ?? surface.statedSize)
        } else {
            let samples = try Targets(on: terminal).collect(from: input)
            result = try orFail { () throws(CalibrationError) in
                try Calibration(fitting: samples, of: device, size: size ?? surface.statedSize)
            }
        }
        let rule = try orFail { () throws(CalibrationError) in
            printsRule ? device.udevRule(try result.libinputMatrix(for: device), byPort: hasNamesake) : nil
        }
        let saved = try orFail { () throws(CalibrationError) in
            saver == nil ? nil : try result.preceding(surface, on: device)
        }
        if let saver, let saved {
            try saver.save(saved)
            let isServed = status?.devices.contains { $0.summary.device == input.id } == true
            if isServed, let problem = saver.awaitDaemon(daemon, device: input.id) {
                Log().warning("the daemon has not put \(saver.path.printable) in force: \(problem)")
            }
        }
        try show(result, saved: saved, in: saver?.path, rule: rule, asJSON: asJSON)
    }

    private func show(_ result: Calibration, saved: Calibration?, in file: String?, rule: String?, asJSON: Bool)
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
