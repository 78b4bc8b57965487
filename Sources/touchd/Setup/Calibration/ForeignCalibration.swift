import TouchConfig
import TouchCore
import TouchSystem
import TouchValues

/// The file of `--pointercal` or `--xorg`.
struct ForeignCalibration {
    private static let sizeLimit = 64 << 10

    private let path: String
    private let text: String
    private let pointercal: Pointercal?

    /// Nil if neither is given.
    init?(_ arguments: Arguments, size: Size?) throws(CommandError) {
        guard let path = arguments["pointercal"] ?? arguments["xorg"] else { return nil }
        let bytes = try orFail("read \(path.printable)") { () throws(SystemError) in
            try Descriptor(opening: path).readAll(limit: Self.sizeLimit)
        }
        guard bytes.count <= Self.sizeLimit else {
            throw .failure("\(path.printable) is larger than the limit of 64 KiB")
        }
        let text = TextDecoder.text(of: bytes)
        (self.path, self.text) = (path, text)
        pointercal = try orFail("convert \(path.printable)") { () throws(CalibrationError) in
            arguments.has("pointercal") ? try Pointercal(text, size: size) : nil
        }
    }

    func calibration(of device: DeviceDescription, size: Size?) throws(CommandError) -> Calibration {
        func warn(_ warning: String?) { if let warning { Log().warning("\(path.printable): \(warning)") } }
        return try orFail("convert \(path.printable)") { () throws(CalibrationError) in
            if let pointercal {
                warn(pointercal.scaleWarning(for: device))
                return try pointercal.calibration(of: device)
            }
            let xorg = try XorgCalibration(text, for: device)
            xorg.warnings.forEach(warn)
            return try xorg.calibration(of: device, size: size)
        }
    }
}
