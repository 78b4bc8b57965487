import TouchCore
import TouchValues

/// What `libinput record` writes. It looks like YAML, but names are not escaped, so it is read line by line.
///
/// Of several devices, the first that has touch axes and events is read.
final class LibinputFormat: RecordingFormat {
    private enum Section {
        case other, codes, absinfo, udev, events, rows
        /// A device that is not read.
        case skipped
    }

    private(set) var device = DeviceDescription()
    private(set) var hasWholeHeader = false

    /// The section that is being read, or nil until a line has shown that this is the format.
    private var section: Section?
    private var hasEvents = false

    let hasComments = true

    func startsRecord(_ whole: Line) -> Bool {
        var line = whole
        if line.take("- [") { return line.numberCount(upTo: "]") == 5 }
        if line.take("version: 1") || line.take("- evdev:") || line.take("evdev:") { return line.isAtEnd }
        return line.starts(with: "# libinput record", "- node: /")
    }

    func parse(_ line: inout Line) throws(Diagnostic) -> LineContent {
        if line.take("- node:") {
            section = hasEvents ? .skipped : .other
            device = DeviceDescription()
            device.paths = [line.rest]
            return .known
        }
        if section != .skipped && line.take("- evdev:") {
            section = .rows
            return .known
        }
        if section == nil
            && line.starts(with: "# libinput record", "version: 1", "ndevices:", "evdev:", "codes:", "absinfo:")
        {
            section = .other
        }
        guard line.isAtEnd || line.starts(with: "-") || Self.hasKey(line) else { return .foreign }
        switch section {
        case nil:
            return .foreign
        case .skipped:
            break
        case .events, .rows:
            guard line.take("-") else { break }
            if line.starts(with: "[") && section == .rows { return .event(try event(from: &line)) }
            if Self.hasKey(line) { section = .events }
        case .other, .codes, .absinfo, .udev:
            if !line.isAtEnd { try parseDescription(&line) }
        }
        return .known
    }

    /// Whether the line starts with one plain word and a colon.
    private static func hasKey(_ line: Line) -> Bool {
        line.rest.drop { $0.isLowercase || $0.isNumber || $0 == "_" }.first == ":"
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

    private func parseDescription(_ line: inout Line) throws(Diagnostic) {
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
            hasWholeHeader = !device.paths.isEmpty
            section = hasWholeHeader && !device.codes.isEmpty && !device.hasTouchCodes ? .skipped : .events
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

extension DeviceDescription {
    /// Goes by the list of codes too, in case the lines of the axes were cut out.
    fileprivate var hasTouchCodes: Bool {
        var device = self
        for code in codes[.absolute] ?? [] { device.axes[Axis(code)] = AxisInfo() }
        return device.contactProtocol != nil
    }
}
