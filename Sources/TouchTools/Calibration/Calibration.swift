import TouchCore
import TouchValues

package struct CalibrationError: Error, CustomStringConvertible {
    package let message: String

    package var description: String { message }

    package init(message: String) { self.message = message }
}

/// The settings that take a device's touches to where they were meant.
package struct Calibration {
    /// A touch, in device units, and the place on the screen that it was meant for.
    package struct Sample {
        package var raw: DevicePoint
        package var target: UnitPoint

        package init(raw: DevicePoint, target: UnitPoint) {
            self.raw = raw
            self.target = target
        }
    }

    /// A finger finds a target to within a hundredth of the diagonal or so. Beyond this it was on something else.
    private static let tolerance = 0.025

    package private(set) var geometry = GeometrySettings()
    /// The farthest that a sample remains from its target, in points.
    package private(set) var error = 0.0
    package let size: Size
    private let samples: [Sample]

    /// `size` is only what the error is measured on; without it, the size that touchd would derive.
    package init(fitting samples: [Sample], of device: DeviceDescription, size: Size?) throws(CalibrationError) {
        self.samples = samples
        geometry.orientation = Orientation()
        let axes = device.positionAxes
        geometry.rangeX = Self.range(of: samples.map(\.raw.x), ifNot: axes.x)
        geometry.rangeY = Self.range(of: samples.map(\.raw.y), ifNot: axes.y)

        // The first fit tells which way the axes run, and the second has only a small correction left to find.
        let rough = try Self.fit(samples, Projection(device, geometry))
        let swaps = rough.isQuarterTurn
        geometry.orientation?.swapsAxes = swaps
        geometry.orientation?.invertsX = rough.numbers[swaps ? 1 : 0] < 0
        geometry.orientation?.invertsY = rough.numbers[swaps ? 3 : 4] < 0
        let turned = Projection(device, geometry)
        let matrix = try Self.fit(samples, turned)
        geometry.orientation?.calibration = matrix

        let size = size ?? turned.metrics.size
        self.size = size
        let misses = samples.map { sample in
            let found = matrix.apply(to: turned.unitPoint(sample.raw))
            return Vector(x: (found.x - sample.target.x) * size.width, y: (found.y - sample.target.y) * size.height)
                .length
        }
        error = misses.max() ?? 0
        guard error <= Self.tolerance * size.diagonal else {
            throw CalibrationError(
                message: "the touches do not agree: one is \(error.brief) points off, and the limit is "
                    + "\((Self.tolerance * size.diagonal).brief); try again, and touch the middle of each target")
        }
    }

    /// The calibration to save: the one that gives this result once the surface's own keys have applied.
    package func preceding(_ surface: GeometrySettings, on device: DeviceDescription) throws(CalibrationError)
        -> Calibration
    {
        var (result, ranged) = (self, device)
        // The saved range is always stated, so that a later change to the surface's cannot spoil the matrix.
        let stated = Projection(device, surface)
        for axis in [Axis.x, .slotX] where ranged.axes[axis] != nil { ranged.axes[axis] = stated.x }
        for axis in [Axis.y, .slotY] where ranged.axes[axis] != nil { ranged.axes[axis] = stated.y }
        // The surface's mirroring depends, by one device unit, on the saved range and swap, which the first pass finds.
        for _ in 0..<2 {
            guard let keys = Matrix(of: Projection(device, surface, saved: result.geometry).applyingSurfaceKeys) else {
                throw CalibrationError(
                    message: "the surface's own 'calibration' puts every touch on one line; remove it")
            }
            let wanted = samples.map { Sample(raw: $0.raw, target: keys.source(of: $0.target)) }
            result = try Calibration(fitting: wanted, of: ranged, size: keys.isQuarterTurn ? size.turned : size)
            result.geometry.rangeX = result.geometry.rangeX ?? stated.x.min...max(stated.x.min, stated.x.max)
            result.geometry.rangeY = result.geometry.rangeY ?? stated.y.min...max(stated.y.min, stated.y.max)
        }
        return result
    }

    /// The calibration as libinput takes it: one matrix, on the range that the device declares.
    package func libinputMatrix(for device: DeviceDescription) throws(CalibrationError) -> Matrix {
        var plain = GeometrySettings()
        plain.orientation = Orientation()
        return try Self.fit(samples, Projection(device, plain))
    }

    /// The keys for a surface or a saved calibration, with their values as YAML and JSON both have them.
    package func settings(mayRotate: Bool = true) -> [(key: String, value: String)] {
        let orientation = geometry.orientation ?? Orientation()
        var lines: [(key: String, value: String)] = []
        let ranges = [("x", geometry.rangeX), ("y", geometry.rangeY)].compactMap { name, range in
            range.map { "\"\(name)\": [\($0.lowerBound), \($0.upperBound)]" }
        }
        if !ranges.isEmpty { lines.append(("range", "{\(ranges.joined(separator: ", "))}")) }
        let flags = [
            ("swap_axes", orientation.swapsAxes), ("invert_x", orientation.invertsX),
            ("invert_y", orientation.invertsY),
        ]
        if mayRotate,
            let degrees = [[true, true, false]: 90, [false, true, true]: 180, [true, false, true]: 270][flags.map(\.1)]
        {
            lines.append(("rotate", "\(degrees)"))
        } else {
            lines += flags.filter(\.1).map { ($0.0, "true") }
        }
        return lines + [("calibration", "[\(orientation.calibration.numbers.map(\.precise).joined(separator: ", "))]")]
    }

    /// A device that reports outside its declared range needs another, or its touches would be taken for ghosts.
    private static func range(of values: [Int32], ifNot declared: AxisInfo) -> ClosedRange<Int32>? {
        guard let low = values.min(), let high = values.max(), low < high else { return nil }
        let slack = declared.span / 20
        guard Double(low) < Double(declared.min) - slack || Double(high) > Double(declared.max) + slack else {
            return nil
        }
        let margin = (Int(high) - Int(low)) / 8
        return Int32(clamping: Int(low) - margin)...Int32(clamping: Int(high) + margin)
    }

    /// Least squares, about the means.
    private static func fit(_ samples: [Sample], _ projection: Projection) throws(CalibrationError) -> Matrix {
        func mean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(max(values.count, 1)) }
        func covariance(_ first: [Double], _ second: [Double]) -> Double {
            mean(zip(first, second).map(*)) - mean(first) * mean(second)
        }
        let touches = samples.map { projection.unitPoint($0.raw) }
        let (u, v) = (touches.map(\.x), touches.map(\.y))
        let (uu, uv, vv) = (covariance(u, u), covariance(u, v), covariance(v, v))
        let determinant = uu * vv - uv * uv
        let numbers = [samples.map(\.target.x), samples.map(\.target.y)].flatMap { wanted -> [Double] in
            let (uw, vw) = (covariance(u, wanted), covariance(v, wanted))
            let (a, b) = ((uw * vv - vw * uv) / determinant, (vw * uu - uw * uv) / determinant)
            return [a, b, mean(wanted) - a * mean(u) - b * mean(v)]
        }
        guard min(uu, vv) > 1e-6 && determinant > 0.1 * uu * vv, let matrix = Matrix(numbers) else {
            throw CalibrationError(
                message: "the touches lie on one spot or one line; touch each target in turn, and if you did, "
                    + "see with 'touchd record' whether both axes work")
        }
        return matrix
    }
}
