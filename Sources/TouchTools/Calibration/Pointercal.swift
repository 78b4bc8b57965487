import TouchCore
import TouchValues

/// tslib's calibration file: `a b c d e f s`, then perhaps the screen's width and height, then perhaps a rotation.
package struct Pointercal {
    /// The screen's size in pixels, as the user sees it.
    package let size: Size
    private let numbers: [Double]
    private let unturned: Size
    private let rotation: Int

    /// `size` is for a file that has none.
    package init(_ text: String, size: Size?) throws(CalibrationError) {
        let words = text.split { $0.isWhitespace || $0 == "\u{feff}" || $0 == "\0" }
        if let word = words.first(where: { Int32($0) == nil }) {
            throw CalibrationError(message: "\(word.quoted) is no whole number, so this is no pointercal file")
        }
        numbers = words.compactMap { Double($0) }
        guard [7, 9, 10].contains(numbers.count) else {
            throw CalibrationError(message: "a pointercal file has 7, 9 or 10 numbers; this has \(numbers.count)")
        }
        guard numbers[6] != 0 else { throw Self.damage("its seventh number, by which the others are divided, is 0") }
        let (first, second) = (Vector(x: numbers[0], y: numbers[1]), Vector(x: numbers[3], y: numbers[4]))
        guard abs(first.cross(second)) > 0.01 * first.length * second.length else {
            throw Self.damage("its constants put every touch on one spot or one line")
        }
        rotation = numbers.count == 10 ? numbers[9].whole : 0
        let stated =
            numbers.count > 7 && numbers[7] > 0 && numbers[8] > 0 ? Size(width: numbers[7], height: numbers[8]) : nil
        guard let screen = stated ?? size else {
            throw CalibrationError(
                message: "this pointercal file does not say how large the screen is; add --size WIDTHxHEIGHT")
        }
        guard (0...3).contains(rotation) else {
            throw CalibrationError(message: "the rotation must be 0 to 3, not \(rotation)")
        }
        unturned = screen
        self.size = rotation % 2 == 1 ? screen.turned : screen
    }

    /// Says so if the constants put the device's range far beyond the screen, so that most of the panel would be dead.
    package func scaleWarning(for device: DeviceDescription) -> String? {
        let (x, y) = device.positionAxes
        let corners = [(x.min, y.min), (x.max, y.min), (x.min, y.max), (x.max, y.max)].map {
            pixel(of: DevicePoint(x: $0, y: $1))
        }
        let reach = corners.reduce(Rect(min: corners[0], max: corners[0])) { $0.union(Rect(min: $1, max: $1)) }
        // A resistive panel's range is somewhat larger than its screen.
        let plausible = Rect(center: Rect(size: unturned).center, size: unturned * 4)
        guard plausible.union(reach) != plausible else { return nil }
        return "the constants scale the device's range to x \(reach.min.x.whole) to \(reach.max.x.whole) and y "
            + "\(reach.min.y.whole) to \(reach.max.y.whole), far beyond the screen of \(unturned.width.whole) x "
            + "\(unturned.height.whole); the file may be damaged, or from another panel"
    }

    package func calibration(of device: DeviceDescription) throws(CalibrationError) -> Calibration {
        do { return try Calibration(fitting: samples, of: device, size: size) } catch {
            throw Self.damage("its constants squeeze the whole screen into a spot or a line of this panel")
        }
    }

    private static func damage(_ problem: String) -> CalibrationError {
        CalibrationError(
            message: "\(problem), so the file is no usable calibration; run 'touchd calibrate' without --pointercal")
    }

    /// The pixel that a raw position maps to, before the rotation.
    private func pixel(of raw: DevicePoint) -> SurfacePoint {
        SurfacePoint(
            x: (numbers[0] * Double(raw.x) + numbers[1] * Double(raw.y) + numbers[2]) / numbers[6],
            y: (numbers[3] * Double(raw.x) + numbers[4] * Double(raw.y) + numbers[5]) / numbers[6])
    }

    /// The raw positions that tslib would put near the screen's corners, and where exactly it would put them.
    private var samples: [Calibration.Sample] {
        let (a, b, c, d, e, f, s) = (numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], numbers[6])
        let (width, height) = (unturned.width, unturned.height)
        return [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)].map { u, v in
            let (p, q) = (u * width * s - c, v * height * s - f)
            let raw = DevicePoint(
                x: Int32(clamping: ((p * e - q * b) / (a * e - b * d)).whole),
                y: Int32(clamping: ((q * a - p * d) / (a * e - b * d)).whole))
            let (x, y) = (pixel(of: raw).x, pixel(of: raw).y)
            let turned = [(x, y), (y, width - 1 - x), (width - 1 - x, height - 1 - y), (height - 1 - y, x)][rotation]
            return Calibration.Sample(raw: raw, target: UnitPoint(x: turned.0 / size.width, y: turned.1 / size.height))
        }
    }
}
