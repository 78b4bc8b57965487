import TouchGeometry
import TouchText

/// tslib's calibration file: `a b c d e f s`, then perhaps the screen's width and height, then perhaps a rotation.
package struct Pointercal {
    /// As the user sees the screen.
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
        guard [7, 9, 10].contains(numbers.count) && numbers[6] != 0 else {
            throw CalibrationError(
                message:
                    "a pointercal file has 7, 9 or 10 numbers, of which the seventh is not 0; this has \(numbers.count)"
            )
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

    /// The raw positions that tslib would put near the screen's corners, and where exactly it would put them.
    package var samples: [Calibration.Sample] {
        let (a, b, c, d, e, f, s) = (numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], numbers[6])
        let (width, height) = (unturned.width, unturned.height)
        return [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)].map { u, v in
            let (p, q) = (u * width * s - c, v * height * s - f)
            let raw = DevicePoint(
                x: Int32(clamping: ((p * e - q * b) / (a * e - b * d)).whole),
                y: Int32(clamping: ((q * a - p * d) / (a * e - b * d)).whole))
            let x = (a * Double(raw.x) + b * Double(raw.y) + c) / s
            let y = (d * Double(raw.x) + e * Double(raw.y) + f) / s
            let pixel = [(x, y), (y, width - 1 - x), (width - 1 - x, height - 1 - y), (height - 1 - y, x)][rotation]
            return Calibration.Sample(raw: raw, target: UnitPoint(x: pixel.0 / size.width, y: pixel.1 / size.height))
        }
    }
}
