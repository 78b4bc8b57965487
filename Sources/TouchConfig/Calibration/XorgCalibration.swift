import TouchCore
import TouchValues

/// The calibration options of an `xorg.conf`, as X's evdev and libinput drivers apply them.
package struct XorgCalibration {
    private struct Section {
        /// Of `MatchProduct`: parts of a name, any of which will do.
        var products: [String] = []
        /// By their folded names, each with its line.
        var options: [String: (value: String, line: Int)] = [:]
    }

    private static let flags = ["swapaxes", "invertx", "inverty"]
    private static let names = flags + ["calibration", "calibrationmatrix", "transformationmatrix"]

    /// Set if the file is used though it is for another product.
    package private(set) var warning: String?
    private var options: [String: (value: String, line: Int)] = [:]

    package init(_ text: String, for deviceName: String) throws(CalibrationError) {
        let sections = try Self.sections(in: text).filter { !$0.options.isEmpty }
        var matching = sections.filter { section in
            section.products.isEmpty || section.products.contains { Glob("*\(Glob.escaping($0))*").matches(deviceName) }
        }
        guard !sections.isEmpty else {
            throw CalibrationError(
                message: "it has no Option Calibration, SwapAxes, InvertX, InvertY or TransformationMatrix")
        }
        if matching.isEmpty {
            let problem =
                "it is for \(sections.flatMap(\.products).map(\.quoted).listed()), and this panel is \(deviceName.quoted)"
            guard sections.count == 1 else {
                throw CalibrationError(message: "\(problem); keep only the section to use")
            }
            (matching, warning) = (sections, "\(problem), so X would not use it")
        }
        for section in matching { options.merge(section.options) { $1 } }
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
        if ["", "1", "on", "true", "yes"].contains(value.trimmed.lowercased()) { return true }
        if ["0", "off", "false", "no"].contains(value.trimmed.lowercased()) { return false }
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

    private static func sections(in text: String) throws(CalibrationError) -> [Section] {
        var sections = [Section()]
        for (index, line) in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated() {
            // Between the quotes are the odd parts. A comment begins at a '#' outside them.
            var parts = line.split(separator: "\"", omittingEmptySubsequences: false).map(String.init)
            if let end = parts.indices.first(where: { $0 % 2 == 0 && parts[$0].contains("#") }) {
                parts = parts[..<end] + [String(parts[end].prefix { $0 != "#" })]
            }
            let keyword = parts[0].split(whereSeparator: \.isWhitespace).first?.lowercased()
            let words = parts.indices.filter { $0 % 2 == 1 }.map { parts[$0] }
            if keyword == "section" { sections.append(Section()) }
            if keyword == "matchproduct" {
                sections[sections.count - 1].products += words.flatMap { $0.split(separator: "|").map(String.init) }
            }
            guard keyword == "option" else { continue }
            // X ignores letter case, spaces and underscores in a name, and takes "NoName" for a flag that is off.
            let name = (words.first ?? "").lowercased().filter { $0 != "_" && !$0.isWhitespace }
            let negated = name.after("no").flatMap { flags.contains($0) ? $0 : nil }
            let hasStrayText = parts.indices.contains { $0 > 0 && $0 % 2 == 0 && !parts[$0].allSatisfy(\.isWhitespace) }
            guard words.isEmpty || names.contains(negated ?? name) else { continue }
            guard !words.isEmpty && parts.count % 2 == 1 && !hasStrayText else {
                throw CalibrationError(
                    message:
                        "line \(index + 1): an Option's name and value must each stand between straight quotes (\")")
            }
            let value = negated == nil ? words.dropFirst().joined(separator: " ") : "0"
            sections[sections.count - 1].options[negated ?? name] = (value, index + 1)
        }
        return sections
    }
}
