import TouchConfig
import TouchCore
import TouchDevices
import TouchProtocol
import TouchSystem
import TouchValues

/// Looks at each part of a machine's set-up in turn.
package struct SetupCheck {
    private(set) var findings: [Finding] = []
    private var configuration = Configuration.builtIn
    /// The running daemon's answer to `status`.
    private var status: Status?

    package init(file: ConfigFile, socket: String?) {
        checkConfig(file)
        checkUnits(areExpected: socket == nil)
        checkSocket(socket)
        checkDevices()
        checkUinput()
        checkBacklight()
        findings += DesktopCheck(configuration, grabbed: status?.grabbed ?? []).findings
    }

    /// Prints the findings, and fails if any is an error.
    package func print(asJSON: Bool) throws(CommandError) {
        let isWell = !findings.contains { $0.level == .error }
        if asJSON {
            try Console.write(json: ["ok": .bool(isWell), "findings": .array(findings.map(\.json))])
        } else {
            try Console.write(findings.map(\.text).joined())
        }
        if !isWell { throw .reported }
    }

    private mutating func find(_ level: Finding.Level, _ topic: String, _ message: String, fix: String? = nil) {
        findings.append(Finding(level: level, topic: topic, message: message, fix: fix))
    }

    private mutating func checkConfig(_ file: ConfigFile) {
        let fix = "edit it, and run 'touchd check \(file.path.printable)'"
        do {
            let (loaded, warnings) = try file.load()
            configuration = loaded
            find(
                .ok, "config",
                file.isBuiltIn
                    ? "there is no \(file.path), so the built-in region applies" : "\(file.path.printable) is valid")
            for warning in (warnings + loaded.layoutWarnings).prefix(10) {
                find(.warning, "config", warning.described(in: file.path), fix: fix)
            }
        } catch {
            for diagnostic in error.all.filter({ $0.severity == .error }).prefix(10) {
                find(.error, "config", diagnostic.described(in: file.path), fix: fix)
            }
        }
    }

    private mutating func checkUnits(areExpected: Bool) {
        func holds(_ question: String, _ unit: String) -> Bool {
            ChildProcess.run(["systemctl", "--quiet", question, unit]) == .exited(0)
        }
        let folders = ["/etc", "/run", "/usr/local/lib", "/usr/lib", "/lib"]
        guard areExpected && Files.kind(of: "/run/systemd/system") != nil else { return }
        guard folders.contains(where: { Files.kind(of: "\($0)/systemd/system/touchd.service") != nil }) else {
            return find(
                .warning, "units", "touchd's units are not installed",
                fix: "install the package, or run 'sudo make install'")
        }
        if !Accounts.hasGroup("touchd") {
            find(.error, "groups", "there is no group 'touchd'", fix: "sudo systemd-sysusers")
        }
        for unit in ["touchd.socket", "touchd.service"] {
            if holds("is-failed", unit) {
                find(
                    .error, "units", "\(unit) has failed",
                    fix: "read 'journalctl -u \(unit)', then 'sudo systemctl restart \(unit)'")
            } else if holds("is-active", unit) && holds("is-enabled", unit) {
                find(.ok, "units", "\(unit) is enabled and active")
            } else {
                find(
                    .warning, "units", "\(unit) is not both enabled and active",
                    fix: "sudo systemctl enable --now \(unit)")
            }
        }
    }

    private mutating func checkSocket(_ socket: String?) {
        do throws(Failure) {
            let connection = try Connection(to: socket)
            status = Status(json: try connection.ask(.status()).fields)
            find(
                .ok, "socket",
                "touchd \(status?.version.printable ?? "") answers at \(connection.path.printable)")
            for surface in status?.surfaces ?? [] where surface.isLocked {
                find(.warning, "lock", "surface \(surface.name.quoted) is locked", fix: "touchd unlock")
            }
            if let problem = status?.configError {
                find(
                    .error, "config", "the daemon runs on the last valid region file, since \(problem.printable)",
                    fix: "mend the file; the daemon takes it up when it is saved")
            }
        } catch {
            find(.error, "socket", error.problem.printable, fix: error.remedy ?? "see 'touchd status'")
        }
    }

    private mutating func checkDevices() {
        if !Udev.isRunning {
            find(
                .warning, "udev", "udev is not running, so no device is found by itself",
                fix: "touchd run --device /dev/input/eventN")
        }
        let reports = DeviceReport.all(configuration).filter(\.isTouchDevice)
        if reports.isEmpty {
            find(
                .error, "devices", "there is no touch device",
                fix: "check the cable, and look for the driver in 'sudo dmesg'")
        }
        for saved in configuration.calibrations where !reports.contains(where: { $0.calibration == saved }) {
            find(
                .warning, "calibration", "\(saved.file.printable) applies to no device that is plugged in",
                fix: "if the panel has been replaced or moved to another port, run 'sudo touchd calibrate --save'")
        }
        for report in reports {
            guard let reason = report.whyUnused else {
                check(report)
                continue
            }
            let level: Finding.Level = reports.contains { $0.surface != nil } ? .warning : .error
            let fix = "add '\(report.description.matchSnippet(byPort: false))' to a surface"
            find(level, report.node.id, "\(report.description.name.quoted) is not used: \(reason)", fix: fix)
        }
    }

    private mutating func check(_ report: DeviceReport) {
        let id = report.node.id
        let isServed = status?.devices.contains { $0.summary.device == id }
        find(.ok, id, "\(report.description.name.quoted) goes to surface \(report.surface?.name.quoted ?? "")")
        if let saved = report.calibration { find(.ok, id, "it is calibrated by \(saved.file.printable)") }
        if isServed == false {
            find(
                .error, id, "the running daemon does not read it",
                fix:
                    "read 'journalctl -u touchd'; the service is allowed to read devices, and a daemon that you start yourself needs sudo"
            )
        }
        guard let device = report.device else {
            let message = "this user cannot open it (\(report.openingError?.description ?? "")), so it is not examined"
            return find(
                isServed == true ? .warning : .error, id, message,
                fix: report.node.accessAdvice)
        }
        if status?.grabbed.contains(id) != true && device.isGrabbedElsewhere {
            find(
                .error, id,
                "it is grabbed, so touchd hears nothing; it is open in \(DeviceReport.holders(of: report.node))",
                fix: "stop the program that grabs it, or turn its grab off")
        }
        if let warning = report.projection?.udevMatrixWarning {
            let fix =
                "if touches land in the wrong place, keep the calibration in either udev's rule or the region file"
            find(.warning, id, warning, fix: fix)
        }
        guard let projection = report.projection, projection.physicalSize == nil else { return }
        let (x, y) = (projection.x, projection.y)
        let problem =
            x.resolution > 0 && y.resolution > 0
            ? "its resolution is absurd (it would be \((x.span / Double(x.resolution)).whole) x \((y.span / Double(y.resolution)).whole) mm)"
            : "it declares no resolution"
        let fix =
            "measure it, and set 'physical_size: [width, height]' in millimetres"
            + (projection.isSizeGuessed ? ", and 'size' in points" : "")
        find(.warning, id, "\(problem), so a millimetre is a guess", fix: fix)
    }

    private mutating func checkBacklight() {
        guard configuration.surfaces.contains(where: { min($0.settings.dimAfter, $0.settings.idleAfter) != .forever })
        else { return }
        guard let device = try? Backlight.device(nil) else {
            return find(.ok, "backlight", "there is none, so bindings have to darken the screen with 'run'")
        }
        guard Files.isGroupWritable(device + "/brightness") else {
            return find(
                .warning, "backlight", "only root can set \(device.printable)",
                fix: "install 99-touchd.rules, and run 'sudo udevadm trigger --subsystem-match=backlight'")
        }
        find(.ok, "backlight", "bindings can set \(device.printable)")
    }

    private mutating func checkUinput() {
        guard configuration.surfaces.contains(where: { $0.settings.grab == .regions }) else {
            return find(.ok, "uinput", "not needed, since no surface has 'grab: regions'")
        }
        let node = VirtualDevice.controlNode
        let grabbed = status?.grabbed.count ?? 0
        if Files.kind(of: node) == nil {
            find(.error, "uinput", "'grab: regions' needs \(node), which is missing", fix: "sudo modprobe uinput")
        } else if grabbed > 0 || (status == nil && Files.canWrite(node)) || status?.devices.isEmpty == true {
            find(.ok, "uinput", "\(node) is there")
        } else {
            let fix =
                "install 99-touchd.rules, run 'sudo udevadm trigger', and give the daemon's user the group 'uinput'"
            find(.error, "uinput", "nothing is grabbed, probably because \(node) cannot be written", fix: fix)
        }
    }
}
