import TouchConfig
import TouchCore
import TouchDevices
import TouchSystem
import TouchValues

/// Looks for what keeps twins, keys and clicks from reaching a desktop as they should.
struct DesktopCheck {
    private static let compositors: Set = [
        "labwc", "cage", "sway", "weston", "wayfire", "Xorg", "gnome-shell", "kwin_wayland", "Hyprland",
    ]
    private static let ruleFix =
        "install touchd's udev rule, 99-touchd.rules, and then stop the daemon and start it again"

    private(set) var findings: [Finding] = []
    private let udev = Udev()
    private let settings = DesktopSettings()
    private let outputs = DesktopOutput.current()

    /// `grabbed` is as in the daemon's `status`.
    init(_ configuration: Configuration, grabbed: [String]) {
        let (reports, files) = (DeviceReport.all(configuration), Self.bindingsFiles)
        for report in reports {
            guard let surface = report.surface else { continue }
            let twin = grabbed.contains(report.node.id) ? reports.last { $0.node.original == report.node.path } : nil
            if let twin {
                checkVisibility(of: twin, beside: report)
                checkRotation(of: twin, beside: report, surface.settings)
            }
            guard report.description.kind == .touchscreen else { continue }
            let seen = (twin ?? report).description
            if surface.settings.grab != .all { checkMouseEmulation(of: seen, id: report.node.id) }
            for (file, bindings) in files {
                guard let binding = bindings.first(where: { $0.click != nil }) else { continue }
                let check = ClickCheck(settings: settings, outputs: outputs)
                if let finding = check.finding(for: binding, in: file, on: report, seen: seen) {
                    findings.append(finding)
                }
            }
        }
        checkBindings(among: files)
    }

    private static var bindingsFiles: [(file: String, bindings: [Binding])] {
        (DesktopSettings.userFolders + ["/etc"]).map { $0 + "/touchd/bindings.yaml" }.map { file in
            (file, (try? BindingsFile.parse(Document.finishedBytes(of: file) ?? [], keys: .kernel))?.0 ?? [])
        }
    }

    private mutating func find(_ level: Finding.Level, _ topic: String, _ message: String, fix: String? = nil) {
        findings.append(Finding(level: level, topic: topic, message: message, fix: fix))
    }

    private mutating func checkVisibility(of twin: DeviceReport, beside device: DeviceReport) {
        let (id, name) = (device.node.id, "its twin \(twin.node.id)")
        let twinReaders = DeviceReport.readers(of: twin.node).map(\.id)
        let compositor = DeviceReport.readers(of: device.node).first {
            Self.compositors.contains($0.name) && !twinReaders.contains($0.id)
        }
        if udev.property("LIBINPUT_IGNORE_DEVICE", of: twin.node) ?? "0" != "0" {
            find(
                .error, id, "the compositor cannot see \(name), which has LIBINPUT_IGNORE_DEVICE",
                fix: "remove the udev rule that sets it; the grab already keeps the device from the desktop")
        } else if let compositor {
            find(
                .error, id, "\(compositor.name) has the device open, but not \(name)",
                fix: "restart it, and check that it takes devices that are plugged in later, and those of this seat")
        } else if !twin.node.links.contains(where: { $0.hasPrefix("/dev/input/touchd/") }) && Udev.isRunning {
            find(.warning, id, "\(name) lacks the device's class, seat and output", fix: Self.ruleFix)
        } else {
            find(.ok, id, "the desktop can use \(name)")
        }
    }

    private mutating func checkRotation(of twin: DeviceReport, beside device: DeviceReport, _ surface: SurfaceSettings)
    {
        let (id, property) = (device.node.id, DeviceDescription.calibrationProperty)
        let orientation = surface.geometry.orientation ?? Orientation()
        let corrections = settings.corrections(of: twin.description)
        if surface.twin.coordinates == .raw {
            guard orientation != Orientation() && twin.node.properties[property] == nil && corrections.isEmpty else {
                return
            }
            return find(
                .warning, id, "the desktop gets raw positions, without the region file's rotation and calibration",
                fix: "unless the desktop makes up for that itself, write 'twin: {coordinates: surface}'")
        }
        if twin.node.properties[property] != nil {
            find(
                .error, id, "touches are rotated or calibrated twice: by touchd, and by the twin's \(property)",
                fix: "remove the udev rule that sets it, or give the rule a name that sorts before 99-touchd.rules")
        }
        for place in corrections {
            find(
                .error, id, "touches are rotated or calibrated twice: by touchd, and by \(place)",
                fix: "remove that setting, since the twin is already right")
        }
        guard surface.twin.coordinates == .surface else { return }
        let mapping = settings.output(of: twin.description)
        if mapping == nil, let own = settings.output(of: device.description),
            outputs?.count ?? DesktopOutput.connectedCount > 1
        {
            find(
                .warning, id, "\(own.place) keeps the device on \(own.value.quoted), and its twin spans all screens",
                fix: "add the same line with deviceName=\"\(twin.description.name.printable)\"")
        }
        let output = outputs?.first { $0.name == mapping?.value }
        let isTurned = output.map { $0.quarterTurns != 0 } ?? (orientation.quarterTurns != 0)
        let cause =
            (mapping ?? settings.otherRotation)?.place
            ?? udev.property("WL_OUTPUT", of: twin.node).map { _ in "WL_OUTPUT" }
        guard isTurned && (orientation != Orientation() || device.calibration != nil), let cause else { return }
        find(
            .warning, id, "touches may be rotated twice: by touchd, and by the desktop (\(cause))",
            fix: "if they land in the wrong place, write 'twin: {coordinates: panel}'")
    }

    private mutating func checkMouseEmulation(of device: DeviceDescription, id: String) {
        guard let setting = settings.mouseEmulation(of: device) else { return }
        find(
            .warning, id, "labwc makes a mouse of its touches, so a finger cannot scroll a page",
            fix: "write mouseEmulation=\"no\" at \(setting.place), and log in again")
    }

    private mutating func checkBindings(among files: [(file: String, bindings: [Binding])]) {
        if let own = files.first,
            own.bindings.contains(where: \.needsUinput) && !Files.canWrite(VirtualDevice.controlNode)
        {
            find(
                .error, "bindings", "\(own.file.printable) has keys or clicks, and this user cannot write to uinput",
                fix: InputInjector.accessAdvice)
        }
        let shared = "/etc/touchd/bindings.yaml"
        guard Files.kind(of: shared) != nil && Files.kind(of: "/run/systemd/system") != nil else { return }
        if ChildProcess.run(["systemctl", "--quiet", "is-active", "touchd-exec.service"]) != .exited(0) {
            find(
                .warning, "bindings", "touchd-exec.service is not running \(shared)",
                fix: "sudo systemctl enable --now touchd-exec, and read 'journalctl -u touchd-exec'")
        }
    }
}
