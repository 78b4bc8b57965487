import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// Writes one device's file in `calibration.d`.
struct CalibrationSaver {
    let path: String
    private let folder: CalibrationFolder
    private let deviceLine: String

    /// It fails now, and not after the targets have been touched, if the file cannot be written or would not apply.
    init(for device: DeviceDescription, beside file: ConfigFile, hasNamesake: Bool) throws(CommandError) {
        guard let folder = file.calibrationFolder else {
            throw .usage("--save needs a region file to save beside, and not '-'")
        }
        ThisProcess.makeFilesPublic()
        do { try Files.makeDirectory(folder.path, mode: 0o755) } catch {
            throw .failure(
                "cannot create \(folder.path.printable): \(error)" + (error.isPermissionDenied ? "; use sudo" : ""))
        }
        guard Files.canWrite(folder.path) else { throw .failure("cannot write to \(folder.path.printable); use sudo") }
        let others = folder.loadValidFiles()
        let byPort = hasNamesake || others.best(for: device)?.match.path != nil
        (self.folder, deviceLine) = (folder, device.matchSnippet(byPort: byPort))

        let name = Self.fileName(from: device.name + (byPort ? " " + (device.port ?? device.paths.first ?? "") : ""))
        var own = try reporting(on: name) { [deviceLine] () throws(Diagnostics) in
            (try CalibrationFile.parse(Array(deviceLine.utf8), from: name), [])
        }
        // Two panels may have names that differ only in what a file's name leaves out.
        let candidates = (1...).lazy.map { "\(folder.path)/\(name)\($0 == 1 ? "" : "-\($0)").yaml" }
        let free = candidates.first { path in !others.contains { $0.file == path } }
        path = others.last { $0.match == own.match }?.file ?? free ?? name
        own.file = path
        let all = (others.filter { $0.file != own.file } + [own]).sorted { $0.file < $1.file }
        if let rival = all.best(for: device), rival != own {
            throw .failure(
                "\(rival.file.printable) would apply instead of \(path.printable); remove it, or narrow its 'device'")
        }
    }

    func save(_ calibration: Calibration) throws(CommandError) {
        let keys = calibration.settings(mayRotate: false).map { "\($0.key): \($0.value)\n" }.joined()
        let text =
            "# Made by 'touchd calibrate --save'. The surface's own keys apply after these.\n\(deviceLine)\n\(keys)"
        try orFail("write \(path.printable)") { () throws(SystemError) in
            try Files.replace(path, with: Array(text.utf8), durably: true)
        }
        guard Files.isLostAtReboot(path) else { return }
        Log().warning(
            "\(path.printable) is on an overlay or in memory, and will not outlast a reboot; "
                + "turn the overlay off (on a Pi, in 'sudo raspi-config'), reboot, and calibrate again")
    }

    /// Waits until the daemon has put the file in force, so that the very next tap is right. Returns why it has not.
    func awaitDaemon(_ daemon: RemoteDaemon, device: String) -> String? {
        var problem: String?
        for _ in 0..<15 {
            // The daemon waits 100 ms for a file to go quiet.
            Clock.sleep(.milliseconds(200))
            guard let status = try? daemon.status() else { return "it does not answer" }
            let file = status.devices.first { $0.summary.device == device }?.calibration
            let inForce = file.flatMap { Files.resolve(status.path(of: $0)) }
            if inForce == Files.resolve(path) && (try? folder.load()) != nil { return nil }
            problem = status.configError ?? "it reads \(status.config?.printable ?? "no region file")"
        }
        return problem
    }

    private static func fileName(from text: String) -> String {
        let words = text.lowercased().split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
        return words.isEmpty ? "panel" : String(words.joined(separator: "-").suffix(200))
    }
}

extension Status {
    /// A path that the daemon has named, as this process has to write it.
    func path(of file: String) -> String {
        file.hasPrefix("/") ? file : Files.linkTarget(of: "/proc/\(pid)/cwd").map { $0 + "/" + file } ?? file
    }
}
