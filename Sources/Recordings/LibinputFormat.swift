import InputEvents
import TouchGeometry
import TouchText

/// What `libinput record` writes. It looks like YAML, but names are not escaped, so it is read line by line.
///
/// Of several devices, the first that has touch axes and events is read.
final class LibinputFormat: RecordingFormat {
    private enum Section {
        case other, codes, absinfo, udev, events, rows
        /// A device that is not read.
        case skipped
    }

    private var section = Section.other
    private var hasEvents = false

    static func recognizes(_ line: Line) -> Bool { line.starts(with: "# libinput record", "ndevices:", "- node:") }

    func parse(_ line: inout Line, into device: inout DeviceDescription) throws(Diagnostic) -> InputEvent? {
        if line.take("- node:") {
            section = hasEvents ? .skipped : .other
            device = DeviceDescription()
            device.paths = [line.rest]
            return nil
        }
        switch section {
        case .skipped:
            return nil
        case .events, .rows:
            if line.take("- evdev:") { section = .rows }
            guard line.take("-") else { return nil }
            if line.starts(with: "[") && section == .rows { return try event(from: &line) }
            if !line.isAtEnd { section = .events }
        case .other, .codes, .absinfo, .udev:
            if !line.isAtEnd { try parseDescription(&line, into: &device) }
        }
        return nil
    }

    private func event(from line: inout Line) throws(Diagnostic) -> InputEvent {
        func field<Value: FixedWidthInteger>(_ name: StaticString, after mark: StaticString) throws(Diagnostic) -> Value
        {
            guard line.take(mark) else { throw line.expected("a row of five numbers: [sec, usec, type, code, value]") }
            return try line.integer(name)
        }
        let event = InputEvent(
            time: Instant(
                seconds: try field("seconds", after: "["), microseconds: try field("microseconds", after: ",")),
            type: EventType(try field("the event's type", after: ",")), code: try field("the event's code", after: ","),
            value: try field("the event's value", after: ","))
        guard line.take("]") else { throw line.expected("']'") }
        hasEvents = true
        return event
    }

    private func parseDescription(_ line: inout Line, into device: inout DeviceDescription) throws(Diagnostic) {
        if line.take("name:") {
            device.name = line.quotedRest
        } else if line.take("id:") {
            let ids: [UInt16] = try line.list("the ids") + [0, 0, 0, 0]
            (device.bus, device.vendor, device.product, device.version) = (ids[0], ids[1], ids[2], ids[3])
        } else if line.take("codes:") {
            section = .codes
        } else if line.take("absinfo:") {
            section = .absinfo
        } else if line.take("udev:") {
            section = .udev
        } else if line.take("properties:") {
            guard section != .udev else { return }
            device.properties = Set(try line.list("the properties").map(Property.init))
            section = .other
        } else if line.take("events:") {
            section = device.contactProtocol == nil ? .skipped : .events
        } else if section == .udev && line.take("-") {
            device.addUdevProperty(line.rest)
        } else if line.rest.utf8.first?.isDigit != true {
            section = .other
        } else if section == .codes || section == .absinfo {
            let key: UInt16 = try line.integer("a code")
            guard line.take(":") else { throw line.expected("':'") }
            guard section == .absinfo else { return device.codes[EventType(key)] = Set(try line.list("the codes")) }
            let values: [Int32] = try line.list("the axis") + [0, 0, 0, 0, 0]
            device.axes[Axis(key)] = AxisInfo(
                min: values[0], max: values[1], fuzz: values[2], flat: values[3], resolution: values[4])
        }
    }
}
