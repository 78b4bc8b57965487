import TouchSystem
import TouchValues

/// A folder of `/sys/class/backlight`, or one that stands in for it.
final class Backlight {
    private static let devices = "/sys/class/backlight"

    /// The backlight's folder under `/sys`, or nil to find it.
    let folder: String?
    /// The levels that the bindings set.
    var percentages: [Double] = []

    private let log: Log
    /// At first, since a `touchd exec` that was killed may have left it dark, and after this one has darkened it.
    private var mayBeDark = true
    /// The brightness to go back to. It is kept from the first dimming until the backlight is on again.
    private var levelBefore: Int?

    init(folder: String?, log: Log) {
        self.folder = folder
        self.log = log
    }

    /// Asks the device, since another program may have lit it.
    func isStillDark() -> Bool {
        guard mayBeDark, let device = try? Self.device(folder), let maximum = try? Self.maximum(of: device) else {
            mayBeDark = false
            return false
        }
        mayBeDark =
            Self.number(in: device + "/bl_power") ?? 0 != 0
            || (maximum > 0 && Self.number(in: device + "/brightness") == 0)
        return mayBeDark
    }

    /// A failure is logged, since the other bindings still have work to do.
    func set(_ brightness: Binding.Brightness, mayBrighten: Bool = true) {
        do throws(Failure) {
            let device = try Self.device(folder)
            let maximum = try Self.maximum(of: device)
            guard maximum > 0 else { return try setPower(brightness != .percent(0), of: device) }
            let before = levelBefore ?? usualLevel(of: device, maximum: maximum)
            guard case .percent(let percent) = brightness else {
                try write(before, to: device)
                return levelBefore = nil
            }
            try write(min(Self.level(percent, of: maximum), mayBrighten ? maximum : before), to: device)
            levelBefore = before
        } catch {
            // One that cannot be lit from here would otherwise have its surface made idle after every touch.
            mayBeDark = false
            log.error(error.description)
        }
    }

    /// The device's folder. The kernel advises a `firmware` device first, then `platform`, then `raw`.
    static func device(_ folder: String?) throws(Failure) -> String {
        if let folder { return folder.contains("/") || Files.kind(of: folder) != nil ? folder : devices + "/" + folder }
        func rank(_ path: String) -> Int {
            ["firmware", "platform"].firstIndex(of: Files.text(of: path + "/type")?.trimmed) ?? 2
        }
        guard let best = Files.names(in: devices).map({ devices + "/" + $0 }).min(by: { rank($0) < rank($1) }) else {
            throw Failure(
                "there is no backlight in \(devices)",
                remedy: "most HDMI screens have none, so use 'run' with your compositor's command instead")
        }
        return best
    }

    /// 0 for a backlight that has no levels, as an SPI panel's.
    private static func maximum(of device: String) throws(Failure) -> Int {
        guard let maximum = number(in: device + "/max_brightness"),
            maximum > 0 || Files.kind(of: device + "/bl_power") != nil
        else {
            throw Failure(
                "\(device.printable) is no backlight: it has neither a max_brightness above 0 nor a bl_power",
                remedy: "check 'backlight_device'")
        }
        return maximum
    }

    private static func number(in file: String) -> Int? { Files.text(of: file).flatMap { Int($0.trimmed) } }

    /// Some panels are dark below 5%.
    private static func level(_ percent: Double, of maximum: Int) -> Int {
        percent == 0 ? 0 : max((Double(maximum) * percent / 100).whole, (Double(maximum) / 20).rounded(.up).whole)
    }

    /// The present level, unless it is dark or one of the bindings' own, as it is after a `touchd exec` that was killed.
    private func usualLevel(of device: String, maximum: Int) -> Int {
        let level = Self.number(in: device + "/brightness") ?? 0
        return level > 0 && !percentages.contains { Self.level($0, of: maximum) == level }
            ? min(level, maximum) : maximum
    }

    private func write(_ level: Int, to device: String) throws(Failure) {
        try Self.write(level, toFile: device + "/brightness")
        // On some panels, level 0 still glows.
        if Files.kind(of: device + "/bl_power") != nil { try? setPower(level > 0, of: device) }
        mayBeDark = level == 0
    }

    private func setPower(_ isOn: Bool, of device: String) throws(Failure) {
        // 4 is the kernel's FB_BLANK_POWERDOWN.
        try Self.write(isOn ? 0 : 4, toFile: device + "/bl_power")
        mayBeDark = !isOn
    }

    private static func write(_ number: Int, toFile path: String) throws(Failure) {
        do { try Descriptor(opening: path, to: .create).write("\(number)\n") } catch {
            throw Failure(
                "cannot write \(path.printable): \(error)",
                remedy: error.isPermissionDenied ? "install touchd's udev rule, and run in the group 'video'" : nil)
        }
    }
}
