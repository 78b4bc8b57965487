import TouchCore
import TouchValues

/// The calibration options of an `xorg.conf`, as X's evdev and libinput drivers apply them.
package struct XorgCalibration {
    /// What the user should know of how the file was read.
    package private(set) var warnings: [String] = []
    private var options: [String: XorgSection.Entry] = [:]

    package init(_ text: String, for device: DeviceDescription) throws(CalibrationError) {
        let sections = try applicable(among: try XorgSection.all(in: text), to: device)
        for section in sections { options.merge(section.options) { $1 } }
        try keepOptions(of: sections.compactMap(\.driver).last)
    }

    private mutating func applicable(among all: [XorgSection], to device: DeviceDescription) throws(CalibrationError)
        -> [XorgSection]
    {
        let calibrating = all.filter { !$0.options.isEmpty }
        guard let first = calibrating.first else {
            throw CalibrationError(
                message: "it has no Option Calibration, SwapAxes, InvertX, InvertY or TransformationMatrix")
        }
        let possible = all.filter { $0.mayApply(to: device) }
        guard possible.contains(where: { !$0.options.isEmpty }) else {
            let unmet = calibrating.flatMap(\.conditions).filter { $0.holds(for: device) == false }
            guard unmet.allSatisfy({ $0.subject == "product" && !$0.isNegated }) else {
                let lines = unmet.prefix(8).map { "\($0.line)" }.listed(with: "and")
                throw CalibrationError(message: "X would not use it for this panel, which does not meet line \(lines)")
            }
            let problem =
                "it is for \(unmet.flatMap(\.alternatives).map(\.quoted).listed()), and this panel is \(device.name.quoted)"
            guard calibrating.count == 1 else {
                throw CalibrationError(message: "\(problem); keep only the section to use")
            }
            warnings.append("\(problem), so X would not use it")
            return [first]
        }
        if let unknown = possible.flatMap(\.conditions).first(where: { $0.holds(for: device) == nil }) {
            let problem = "line \(unknown.line): touchd cannot tell whether this panel meets that condition"
            guard possible.count == 1 else {
                throw CalibrationError(message: "\(problem); keep only the sections to use, without it")
            }
            warnings.append("\(problem), and takes it that it does")
        }
        return possible
    }

    /// Drops the options that the driver ignores. With none named, a file that has only one driver's options is for that.
    private mutating func keepOptions(of driver: XorgSection.Entry?) throws(CalibrationError) {
        func firstLine(of names: [String]) -> Int? { names.compactMap { options[$0]?.line }.min() }
        if let line = firstLine(of: XorgSection.unreadOptions) {
            let problem = "line \(line): X's drivers ignore xinput_calibrator's MinX, MaxX, MinY, MaxY and SwapXY"
            guard firstLine(of: ["calibration"] + XorgSection.matrixOptions) != nil else {
                throw CalibrationError(message: "\(problem); leave --xorg out, and touch the targets instead")
            }
            warnings.append("\(problem), and so does touchd")
        }
        var ignored: [String] = []
        switch driver?.value {
        case "evdev": ignored = ["calibrationmatrix"]
        case "libinput": ignored = XorgSection.evdevOptions
        case let other?:
            throw CalibrationError(
                message:
                    "line \(driver?.line ?? 0): touchd knows X's drivers evdev and libinput, and not \(other.quoted)")
        case nil:
            guard let evdev = firstLine(of: XorgSection.evdevOptions),
                let matrix = firstLine(of: XorgSection.matrixOptions)
            else { break }
            throw CalibrationError(
                message: "line \(evdev) is only for X's driver evdev, and the matrix on line \(matrix) may be meant to "
                    + "replace it; add Driver \"evdev\" or Driver \"libinput\" to the section, whichever X used")
        }
        guard let line = firstLine(of: ignored) else { return }
        for name in ignored { options[name] = nil }
        let problem = "line \(line): X's driver \(driver?.value ?? "") ignores that option"
        guard firstLine(of: XorgSection.evdevOptions + XorgSection.matrixOptions) != nil else {
            throw CalibrationError(message: "\(problem), so the file does nothing; name the other driver to use it")
        }
        warnings.append("\(problem), and so does touchd")
    }

    package func calibration(of device: DeviceDescription, size: Size?) throws(CalibrationError) -> Calibration {
        let (x, y) = device.positionAxes
        func raw(_ share: Double, on axis: AxisInfo) -> Double { Double(axis.min) + share * (axis.span - 1) }
        func share(_ value: Double, from low: Double, to high: Double) -> Double { (value - low) / (high - low) }
        let (swaps, invertsX, invertsY) = (try flag("swapaxes"), try flag("invertx"), try flag("inverty"))
        let ends = try numbers("calibration", "Calibration", count: 4)
        let matrices = [
            try matrix("calibrationmatrix", "CalibrationMatrix"),
            try matrix("transformationmatrix", "TransformationMatrix"),
        ]
        // The swap comes first, and scales each axis to the other's range, so the first pair is always the screen's x.
        let whole = Matrix { start in
            var point = swaps ? UnitPoint(x: start.y, y: start.x) : start
            if let ends {
                point.x = share(raw(point.x, on: x), from: ends[0], to: ends[1])
                point.y = share(raw(point.y, on: y), from: ends[2], to: ends[3])
            }
            point = UnitPoint(x: invertsX ? 1 - point.x : point.x, y: invertsY ? 1 - point.y : point.y)
            return matrices.reduce(point) { $1.apply(to: $0) }
        }
        let damage = CalibrationError(message: "its numbers put every touch on one spot or one line of the screen")
        guard let whole else { throw damage }
        let samples = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)].map { (u: Double, v: Double) in
            let source = whole.source(of: UnitPoint(x: u, y: v))
            let place = DevicePoint(
                x: Int32(clamping: raw(source.x, on: x).whole), y: Int32(clamping: raw(source.y, on: y).whole))
            let exact = UnitPoint(
                x: share(Double(place.x), from: Double(x.min), to: Double(x.max)),
                y: share(Double(place.y), from: Double(y.min), to: Double(y.max)))
            return Calibration.Sample(raw: place, target: whole.apply(to: exact))
        }
        do { return try Calibration(fitting: samples, of: device, size: size) } catch { throw damage }
    }

    private func flag(_ name: String) throws(CalibrationError) -> Bool {
        guard let (value, line) = options[name] else { return false }
        if let truth = XorgSection.truth(of: value) { return truth }
        throw CalibrationError(message: "line \(line): \(value.quoted) is neither \"1\" nor \"0\"")
    }

    private func numbers(_ name: String, _ title: String, count: Int) throws(CalibrationError) -> [Double]? {
        guard let (value, line) = options[name] else { return nil }
        let numbers = value.split(whereSeparator: \.isWhitespace).map { Double(decimal: $0) }
        guard numbers.count == count && !numbers.contains(nil) else {
            throw CalibrationError(
                message: "line \(line): \(title) must be \(count) numbers with spaces between them, not \(value.quoted)"
            )
        }
        return numbers.compactMap { $0 }
    }

    private func matrix(_ name: String, _ title: String) throws(CalibrationError) -> Matrix {
        guard let numbers = try numbers(name, title, count: 9) else { return .identity }
        guard numbers.suffix(3) == [0, 0, 1], let matrix = Matrix(Array(numbers.prefix(6))) else {
            throw CalibrationError(
                message:
                    "line \(options[name]?.line ?? 0): \(title) must end in 0 0 1, and not flatten the screen to a line"
            )
        }
        return matrix
    }
}
