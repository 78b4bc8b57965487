import TouchCore
import TouchValues

/// What `evtest` prints.
final class EvtestFormat: RecordingFormat {
    private(set) var device = DeviceDescription()

    private var type: EventType?
    private var axis: Axis?
    private var hasSeen = (start: false, end: false)

    var hasWholeHeader: Bool { hasSeen.start && hasSeen.end }

    let hasComments = false

    func startsRecord(_ whole: Line) -> Bool {
        var line = whole
        if line.take(numbered: "Event type") || line.take(numbered: "Event code") {
            return line.seek(")") && line.isAtEnd
        }
        return line.starts(
            with: "Event: time", "Input driver version is", "Input device ID: bus", "Input device name: \"",
            "Supported events:")
    }

    func parse(_ line: inout Line) throws(Diagnostic) -> LineContent {
        if line.seek("Event: time") { return try event(from: &line).map(LineContent.event) ?? .known }

        if line.take("Input device name:") {
            device.name = line.quotedRest
        } else if line.take("Input device ID:") {
            if line.seek("bus") { device.bus = try line.integer("the bus", radix: 16) }
            if line.seek("vendor") { device.vendor = try line.integer("the vendor", radix: 16) }
            if line.seek("product") { device.product = try line.integer("the product", radix: 16) }
            if line.seek("version") { device.version = try line.integer("the version", radix: 16) }
        } else if line.take("Supported events:") {
            // A report may show other devices' headers before that of the one that it records.
            (device.codes, device.axes, device.properties, device.initialState) = ([:], [:], [], [])
            hasSeen = (true, false)
        } else if line.take(numbered: "Event type") {
            (type, axis) = (EventType(try line.integer("an event type")), nil)
        } else if line.take(numbered: "Event code") {
            let code: UInt16 = try line.integer("an event code")
            // The line that gave the type may have been cut out.
            if line.take("(ABS_") { type = .absolute } else if line.take("(BTN_") { type = .key }
            if let type { device.codes[type, default: []].insert(code) }
            axis = type == .absolute ? Axis(code) : nil
            if let axis { device.axes[axis] = AxisInfo() }
        } else if line.take(numbered: "Property type") {
            device.properties.insert(Property(try line.integer("a property")))
        } else if line.starts(with: "Key repeat handling:", "Properties:", "Testing ...") {
            (axis, hasSeen.end) = (nil, true)
        } else if !line.starts(with: "Input driver version", "Repeat type", "Repeat code") {
            return try parseDetail(&line)
        }
        return .known
    }

    private func parseDetail(_ line: inout Line) throws(Diagnostic) -> LineContent {
        var info = axis.flatMap { device.axes[$0] } ?? AxisInfo()
        if line.take(numbered: "Value") {
            if let axis { device.noteInitialValue(try line.integer("the value"), of: axis) }
        } else if line.take(numbered: "Min") {
            info.min = try line.integer("the minimum")
        } else if line.take(numbered: "Max") {
            info.max = try line.integer("the maximum")
        } else if line.take(numbered: "Fuzz") {
            info.fuzz = try line.integer("the fuzz")
        } else if line.take(numbered: "Flat") {
            info.flat = try line.integer("the flat")
        } else if line.take(numbered: "Resolution") {
            info.resolution = try line.integer("the resolution")
        } else {
            // What follows a cut may describe another axis.
            if line.isElided { axis = nil }
            return .foreign
        }
        if let axis { device.axes[axis] = info }
        return .known
    }

    private func event(from line: inout Line) throws(Diagnostic) -> InputEvent? {
        let time = try line.time()
        guard line.take(",") else { throw line.expected("a comma") }
        guard line.take("type") else {
            // Before 1.30 these were "Report Sync" and "Config Sync".
            if line.seek("SYN_REPORT") || line.seek("Report Sync") { return InputEvent(.report, at: time) }
            if line.seek("SYN_MT_REPORT") || line.seek("Config Sync") { return InputEvent(.contactReport, at: time) }
            // 1.32 calls each of them EV_SYN, so that only the marks around the name tell them apart.
            if line.starts(with: "++") { return InputEvent(.contactReport, at: time) }
            if line.starts(with: ">>") || line.seek("SYN_DROPPED") { return InputEvent(.dropped, at: time) }
            return line.seek("EV_SYN") ? InputEvent(.report, at: time) : nil
        }
        let type = EventType(try line.integer("the event's type"))
        guard line.seek(", code") else { return nil }
        let code: UInt16 = try line.integer("the event's code")
        // Scan codes are printed in hexadecimal, and are of no use here.
        guard line.seek(", value") && type != .miscellaneous else { return nil }
        return InputEvent(time: time, type: type, code: code, value: try line.integer("the event's value"))
    }
}
