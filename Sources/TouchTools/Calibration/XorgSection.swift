import TouchCore
import TouchValues

/// A section of an `xorg.conf`, with as much of it as bears on calibration.
package struct XorgSection {
    package typealias Entry = (value: String, line: Int)

    /// A line such as `MatchProduct "eGalax|ADS7846"`.
    struct Condition {
        /// What the condition tests, in lower case and without `Match` or `NoMatch`.
        let subject: String
        let isNegated: Bool
        let alternatives: [String]
        let line: Int
    }

    static let evdevFlags = ["swapaxes", "invertx", "inverty"]
    static let evdevOptions = evdevFlags + ["calibration"]
    static let matrixOptions = ["calibrationmatrix", "transformationmatrix"]
    /// `xinput_calibrator` prints these, and neither of X's drivers reads them.
    static let unreadOptions = ["minx", "maxx", "miny", "maxy", "swapxy"]

    /// The options, by their names in lower case.
    package private(set) var options: [String: Entry] = [:]
    /// The driver that a `Driver` line names, or a `MatchDriver` line that names just one.
    private(set) var driver: Entry?
    private(set) var conditions: [Condition] = []
    private var isForInput = true

    /// The sections that choose a driver for input devices or calibrate them.
    package static func all(in text: String) throws(CalibrationError) -> [XorgSection] {
        var (sections, section) = ([XorgSection](), XorgSection())
        for (index, line) in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated() {
            // Between the quotes are the odd parts. A comment begins at a '#' outside them.
            var parts = line.split(separator: "\"", omittingEmptySubsequences: false).map(String.init)
            if let end = parts.indices.first(where: { $0 % 2 == 0 && parts[$0].contains("#") }) {
                parts = parts[..<end] + [String(parts[end].prefix { $0 != "#" })]
            }
            let keyword = parts[0].split(whereSeparator: \.isWhitespace).first?.lowercased() ?? ""
            if keyword == "section" {
                sections.append(section)
                section = XorgSection()
            }
            try section.take(keyword, parts, on: index + 1)
        }
        return (sections + [section]).filter { $0.isForInput && ($0.driver != nil || !$0.options.isEmpty) }
    }

    /// Whether the section may apply to a device, which it does unless a condition surely fails.
    package func mayApply(to device: DeviceDescription) -> Bool {
        !conditions.contains { $0.holds(for: device) == false }
    }

    /// The line of an option that changes positions.
    package var correctingLine: Int? {
        options.filter { name, entry in
            let numbers = entry.value.split(whereSeparator: \.isWhitespace).map { Double(decimal: $0) }
            return !Self.unreadOptions.contains(name) && Self.truth(of: entry.value) != false
                && numbers != [1, 0, 0, 0, 1, 0, 0, 0, 1]
        }.map(\.value.line).min()
    }

    /// A flag's value as X reads it, or nil if X would refuse it.
    static func truth(of value: String) -> Bool? {
        let word = value.trimmed.lowercased()
        return ["", "1", "on", "true", "yes"].contains(word)
            ? true : ["0", "off", "false", "no"].contains(word) ? false : nil
    }

    private mutating func take(_ keyword: String, _ parts: [String], on line: Int) throws(CalibrationError) {
        let words = parts.indices.filter { $0 % 2 == 1 }.map { parts[$0] }
        let first = words.first?.lowercased() ?? ""
        if keyword == "section" { isForInput = words.isEmpty || first.hasPrefix("input") }
        if keyword == "driver" || (keyword == "matchdriver" && !first.contains("|")) {
            driver = (first, line)
        } else if let subject = keyword.after("match") ?? keyword.after("nomatch"), subject != "driver" {
            let alternatives = words.flatMap { $0.split(separator: "|").map(String.init) }
            conditions.append(
                Condition(subject: subject, isNegated: keyword.hasPrefix("no"), alternatives: alternatives, line: line))
        }
        guard keyword == "option" else { return }
        // X ignores letter case, spaces and underscores in a name, and takes "NoName" for a flag that is off.
        let name = first.filter { $0 != "_" && !$0.isWhitespace }
        let negated = name.after("no").flatMap { Self.evdevFlags.contains($0) ? $0 : nil }
        let hasStrayText = parts.indices.contains { $0 > 0 && $0 % 2 == 0 && !parts[$0].allSatisfy(\.isWhitespace) }
        guard words.isEmpty || (Self.evdevOptions + Self.matrixOptions + Self.unreadOptions).contains(negated ?? name)
        else { return }
        guard !words.isEmpty && parts.count % 2 == 1 && !hasStrayText else {
            throw CalibrationError(
                message: "line \(line): an Option's name and value must each stand between straight quotes (\")")
        }
        options[negated ?? name] = (negated == nil ? words.dropFirst().joined(separator: " ") : "0", line)
    }
}

extension XorgSection.Condition {
    /// Whether the device meets the condition, or nil if touchd cannot tell.
    func holds(for device: DeviceDescription) -> Bool? {
        func matches(_ texts: [String], _ pattern: (String) -> String = { $0 }) -> Bool {
            alternatives.contains { texts.contains(where: Glob(pattern($0)).matches) } != isNegated
        }
        func states(_ fact: Bool) -> Bool? { XorgSection.truth(of: alternatives.first ?? "").map { $0 == fact } }
        let isTablet = device.has(Key.pen)
        let isMouse = device.udevKind == nil && device.contactProtocol == .single && device.has(Key.left) && !isTablet
        return switch subject {
        case "product": matches([device.name]) { "*\(Glob.escaping($0))*" }
        case "usbid": matches([device.vendor.hex(width: 4) + ":" + device.product.hex(width: 4)]) { $0.lowercased() }
        case "devicepath": matches([device.paths.first ?? "/dev/input/event0"])
        case "os": matches(["linux"]) { $0.lowercased() }
        case "istouchscreen":
            states(device.udevKind == .touchscreen || (device.kind == .touchscreen && !isTablet && !isMouse))
        case "istouchpad": states(device.kind == .touchpad)
        case "istablet": states(isTablet)
        case "ispointer": states(isMouse)
        case "iskeyboard", "isjoystick", "istabletpad": states(false)
        default: nil
        }
    }
}
