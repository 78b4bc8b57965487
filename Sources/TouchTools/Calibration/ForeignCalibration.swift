import TouchCore
import TouchSystem
import TouchValues

/// The file of `--pointercal` or `--xorg`.
package struct ForeignCalibration {
    package enum Source {
        case xorg(String)
        case pointercal(String)
    }

    private static let sizeLimit = 64 << 10

    private let path: String
    private let text: String
    private let pointercal: Pointercal?

    init(_ source: Source, size: Size?) throws(CommandError) {
        let path =
            switch source {
            case .xorg(let path), .pointercal(let path): path
            }
        let bytes = try orFail("read \(path.printable)") { () throws(SystemError) in
            try Descriptor(opening: path).readAll(limit: Self.sizeLimit)
        }
        guard bytes.count <= Self.sizeLimit else {
            throw .failure("\(path.printable) is larger than the limit of 64 KiB")
        }
        let text = TextDecoder.text(of: bytes)
        (self.path, self.text) = (path, text)
        pointercal = try orFail("convert \(path.printable)") { () throws(CalibrationError) in
            if case .pointercal = source { try Pointercal(text, size: size) } else { nil }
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
