import TouchCore
import TouchSystem
import TouchValues

/// What the desktop's own files say about a touchscreen, from where Raspberry Pi OS keeps them.
struct DesktopSettings {
    struct Setting {
        let value: String
        /// The file and the line.
        let place: String
    }

    /// The user's own first.
    private let labwc: [(file: String, element: LabwcElement)]
    private let xorg: [(file: String, section: XorgSection)]
    /// A line by which another compositor may turn touches. Its file is not understood well enough to say for which device.
    let otherRotation: Setting?

    /// The folders that hold users' settings. Under `sudo`, the desktop's user may be anyone.
    static var userFolders: [String] {
        let own = ThisProcess.variable("XDG_CONFIG_HOME") ?? (ThisProcess.variable("HOME") ?? "") + "/.config"
        return [own]
            + (ThisProcess.isRoot ? Files.names(in: "/home").map { "/home/\($0)/.config" } : []).filter { $0 != own }
    }

    init() {
        func texts(_ files: [String]) -> [(file: String, text: String)] {
            files.filter { Files.kind(of: $0) == .regular }.map { ($0, Files.text(of: $0) ?? "") }
        }
        labwc = texts((Self.userFolders + ["/etc/xdg"]).map { $0 + "/labwc/rc.xml" }).flatMap { file, text in
            LabwcElement.all(in: text).map { (file, $0) }
        }
        let xorgFiles = ["/etc/X11/xorg.conf.d", "/usr/share/X11/xorg.conf.d"].flatMap { folder in
            Files.names(in: folder).filter { $0.hasSuffix(".conf") }.map { folder + "/" + $0 }
        }
        xorg = texts(xorgFiles + ["/etc/X11/xorg.conf"]).flatMap { file, text in
            ((try? XorgSection.all(in: text)) ?? []).map { (file, $0) }
        }
        otherRotation =
            texts(Self.userFolders.flatMap { [$0 + "/wayfire.ini", $0 + "/sway/config"] }).lazy.compactMap {
                file, text in
                let words = text.lowercased().split { !$0.isLetter && $0 != "_" }
                return words.first { ["map_to_output", "transform"].contains($0) }.map {
                    Setting(value: String($0), place: file.printable)
                }
            }.first
    }

    /// The output that labwc maps the device to, and so turns its touches with.
    func output(of device: DeviceDescription) -> Setting? { touchSetting("maptooutput", of: device) }

    func mouseEmulation(of device: DeviceDescription) -> Setting? {
        touchSetting("mouseemulation", of: device).flatMap {
            ["yes", "true", "on", "1"].contains($0.value.lowercased()) ? $0 : nil
        }
    }

    /// The places of the settings by which labwc or X calibrates or turns the device.
    func corrections(of device: DeviceDescription) -> [String] {
        let categories = ["", "default", "touch", device.name.lowercased()]
        let matrices = labwc.filter { categories.contains($0.element.values["category"]?.text.lowercased() ?? "") }
            .compactMap { Self.setting("calibrationmatrix", in: $0) }
            .filter {
                $0.value.split(whereSeparator: \.isWhitespace).map { Double(decimal: $0) } != [1, 0, 0, 0, 1, 0]
            }
        let sections = xorg.filter { $0.section.mayApply(to: device) }
        return matrices.map(\.place)
            + sections.compactMap { file, section in section.correctingLine.map { "\(file.printable):\($0)" } }
    }

    /// labwc uses the `<touch>` that names the device, or else one that names none.
    private func touchSetting(_ key: String, of device: DeviceDescription) -> Setting? {
        func touch(named name: String) -> (file: String, element: LabwcElement)? {
            labwc.first {
                $0.element.name == "touch" && $0.element.values["devicename"]?.text.lowercased() ?? "" == name
            }
        }
        return (touch(named: device.name.lowercased()) ?? touch(named: "")).flatMap { Self.setting(key, in: $0) }
    }

    private static func setting(_ key: String, in entry: (file: String, element: LabwcElement)) -> Setting? {
        guard let (text, line) = entry.element.values[key], !text.isEmpty else { return nil }
        return Setting(value: text, place: "\(entry.file.printable):\(line)")
    }
}
