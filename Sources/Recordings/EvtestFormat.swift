import InputEvents
import TouchText

/// What `evtest` prints. People paste it with prompts and menus around it, so unknown lines are skipped.
final class EvtestFormat: RecordingFormat {
    private var type: EventType?
    private var axis: Axis?

    static func recognizes(_ line: Line) -> Bool {
        line.starts(
            with: "Input driver version", "Input device ID:", "Input device name:", "Supported events:", "Event: time")
    }

    func parse(_ line: inout Line, into device: inout DeviceDescription) throws(Diagnostic) -> InputEvent? {
        if line.seek("Event: time") { return try event(from: &line) }

        if line.take("Input device name:") {
            device.name = line.quotedRest
        } else if line.take("Input device ID:") {
            if line.seek("bus") { device.bus = try line.integer("the bus", radix: 16) }
            if line.seek("vendor") { device.vendor = try line.integer("the vendor", radix: 16) }
            if line.seek("product") { device.product = try line.integer("the product", radix: 16) }
            if line.seek("version") { device.version = try line.integer("the version", radix: 16) }
        } else if line.take("Event type") {
            (type, axis) = (EventType(try line.integer("an event type")), nil)
        } else if line.take("Event code"), let type {
            let code: UInt16 = try line.integer("an event code")
            device.codes[type, default: []].insert(code)
            axis = type == .absolute ? Axis(code) : nil
            if let axis { device.axes[axis] = AxisInfo() }
        } else if line.take("Property type") {
            device.properties.insert(Property(try line.integer("a property")))
        } else if line.starts(with: "Key repeat handling:", "Properties:", "Testing") {
            axis = nil
        } else if let axis {
            try parseDetail(of: axis, &line, into: &device)
        }
        return nil
    }

    private func parseDetail(of axis: Axis, _ line: inout Line, into device: inout DeviceDescription) throws(Diagnostic)
    {
        var info = device.axes[axis] ?? AxisInfo()
        if line.take("Value ") { device.noteInitialValue(try line.integer("the value"), of: axis) }
        if line.take("Min ") { info.min = try line.integer("the minimum") }
        if line.take("Max ") { info.max = try line.integer("the maximum") }
        if line.take("Fuzz ") { info.fuzz = try line.integer("the fuzz") }
        if line.take("Flat ") { info.flat = try line.integer("the flat") }
        if line.take("Resolution ") { info.resolution = try line.integer("the resolution") }
        device.axes[axis] = info
    }

    private func event(from line: inout Line) throws(Diagnostic) -> InputEvent? {
        do {
            return try wholeEvent(from: &line)
        } catch {
            // Ctrl-C cuts a line off, and the shell's prompt ends it.
            if !line.rest.isEmpty && !line.seek("^C") { throw error }
            return nil
        }
    }

    private func wholeEvent(from line: inout Line) throws(Diagnostic) -> InputEvent? {
        let time = try line.time()
        guard line.take(",") else { throw line.expected("a comma") }
        guard line.take("type") else {
            // Before 1.30 these were "Report Sync" and "Config Sync".
            if line.seek("SYN_REPORT") || line.seek("Report Sync") { return InputEvent(.report, at: time) }
            if line.seek("SYN_MT_REPORT") || line.seek("Config Sync") { return InputEvent(.contactReport, at: time) }
            return line.seek("SYN_DROPPED") ? InputEvent(.dropped, at: time) : nil
        }
        let type = EventType(try line.integer("the event's type"))
        guard line.seek(", code") else { return nil }
        let code: UInt16 = try line.integer("the event's code")
        // Scan codes are printed in hexadecimal, and are of no use here.
        guard line.seek(", value") && type != .miscellaneous else { return nil }
        return InputEvent(time: time, type: type, code: code, value: try line.integer("the event's value"))
    }
}
