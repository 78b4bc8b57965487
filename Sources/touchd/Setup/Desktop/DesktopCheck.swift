import TouchConfig
import TouchCore
import TouchDaemon
import TouchSystem
import TouchValues

/// Looks for what keeps twins, keys and clicks from reaching a desktop as they should.
struct DesktopCheck {
    private static let compositors: Set = [
        "labwc", "cage", "sway", "weston", "wayfire", "Xorg", "gnome-shell", "kwin_wayland", "Hyprland",
    ]
    private static let ruleFix = "install touchd's udev rule, 99-touchd.rules, and restart the daemon"

    private(set) var findings: [Finding] = []
    private let udev = Udev()

    /// `grabbed` is as in the daemon's `status`.
    init(_ configuration: Configuration, grabbed: [String]) {
        let reports = DeviceReport.all(configuration)
        for report in reports where grabbed.contains(report.node.id) {
            guard let settings = report.surface?.settings,
                let twin = reports.last(where: { $0.node.original == report.node.path })
            else { continue }
            checkVisibility(of: twin, beside: report)
            checkRotation(of: twin, beside: report, settings)
        }
        checkBindings()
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

    private mutating func checkRotation(of twin: DeviceReport, beside device: DeviceReport, _ settings: SurfaceSettings)
    {
        let (id, property) = (device.node.id, DeviceDescription.calibrationProperty)
        let orientation = settings.geometry.orientation ?? Orientation()
        if settings.twin.coordinates == .raw {
            guard orientation != Orientation() && twin.node.properties[property] == nil else { return }
            return find(
                .warning, id, "the desktop gets raw positions, without the region file's rotation and calibration",
                fix: "unless the desktop makes up for that itself, write 'twin: {coordinates: surface}'")
        }
        if twin.node.properties[property] != nil {
            find(
                .error, id, "touches are rotated or calibrated twice: by touchd, and by the twin's \(property)",
                fix: "remove the udev rule that sets it, or give the rule a name that sorts before 99-touchd.rules")
        }
        guard settings.twin.coordinates == .surface && orientation.quarterTurns != 0 else { return }
        guard let cause = Self.compositorRotation ?? udev.property("WL_OUTPUT", of: twin.node).map({ _ in "WL_OUTPUT" })
        else { return }
        find(
            .warning, id, "touches may be rotated twice: by 'rotate', and by the desktop (\(cause.printable))",
            fix: "if they land in the wrong place, write 'twin: {coordinates: panel}'")
    }

    /// A setting by which a desktop turns touches itself.
    private static var compositorRotation: String? {
        let homes = ["/root"] + Files.names(in: "/home").map { "/home/" + $0 }
        let files =
            homes.flatMap { [$0 + "/.config/labwc/rc.xml", $0 + "/.config/wayfire.ini", $0 + "/.config/sway/config"] }
            + Files.names(in: "/etc/X11/xorg.conf.d").map { "/etc/X11/xorg.conf.d/" + $0 }
        let words = ["maptooutput", "calibrationmatrix", "transformationmatrix", "map_to_output", "transform"]
        return files.lazy.compactMap { file in
            let text = Files.kind(of: file) == .regular ? Files.text(of: file) : nil
            let found = text?.lowercased().split { !$0.isLetter && $0 != "_" }.first { words.contains(String($0)) }
            return found.map { "\($0) in \(file)" }
        }.first
    }

    private mutating func checkBindings() {
        func pressesKeys(_ path: String) -> Bool {
            let parsed = try? BindingsFile.parse(Document.finishedBytes(of: path) ?? [], keys: .kernel)
            return parsed?.0.contains(where: \.needsUinput) ?? false
        }
        let folder = ThisProcess.variable("XDG_CONFIG_HOME") ?? (ThisProcess.variable("HOME") ?? "") + "/.config"
        let own = folder + "/touchd/bindings.yaml"
        if pressesKeys(own) && !Files.canWrite(VirtualDevice.controlNode) {
            find(
                .error, "bindings", "\(own.printable) has keys or clicks, and this user cannot write to uinput",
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
