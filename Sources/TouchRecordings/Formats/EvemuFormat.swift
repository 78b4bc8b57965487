import TouchCore
import TouchValues

/// evemu 1.0 to 1.3, and the comments that `touchd record` adds to it.
///
/// Files in the wild mix versions and lose their header, so every line is read for what it is.
final class EvemuFormat: RecordingFormat {
    private(set) var device = DeviceDescription()

    /// How many bytes of each bitmap have been read. That of the properties is under nil.
    private var bitmapLengths: [UInt16?: Int] = [:]
    /// The axis that the header comment is describing.
    private var commentedAxis: Axis?

    /// The bitmap of axes comes just before the axes' own lines, which are the last.
    var hasWholeHeader: Bool {
        bitmapLengths[0] != nil && device.codes[.absolute]?.allSatisfy { device.has(Axis($0)) } == true
    }

    let hasComments = true

    func startsRecord(_ whole: Line) -> Bool {
        var line = whole
        if line.take("E:") { return line.numberCount() == 4 }
        if line.take("I:") || line.take("P:") || line.take("B:") || line.take("A:") { return line.numberCount() >= 4 }
        return line.starts(with: "# EVEMU ") || (device.name.isEmpty && !whole.followsLetter && line.take("N: "))
    }

    /// `/proc/bus/input/devices` and `udevadm info` start their lines with the same letters, but go on with words.
    func parse(_ line: inout Line) throws(Diagnostic) -> LineContent {
        if line.take(numbered: "E:") {
            let time = try line.time()
            var event = try Self.event(from: &line)
            event.time = time
            return .event(event)
        } else if line.take("#") {
            try? parseComment(&line)
        } else if line.take("N:") {
            device.name = line.rest
            bitmapLengths = [:]
        } else if line.take(hexadecimal: "I:") {
            device.bus = try line.integer("the bus", radix: 16)
            device.vendor = try line.integer("the vendor", radix: 16)
            device.product = try line.integer("the product", radix: 16)
            device.version = try line.integer("the version", radix: 16)
        } else if line.take(hexadecimal: "P:") {
            device.properties.formUnion(try bits(of: nil, &line).map(Property.init))
        } else if line.take(hexadecimal: "B:") {
            let type: UInt16 = try line.integer("an event type", radix: 16)
            let codes = try bits(of: type, &line)
            if type != 0 && !codes.isEmpty { device.codes[EventType(type), default: []].formUnion(codes) }
        } else if line.take(hexadecimal: "A:") {
            let axis = Axis(try line.integer("an axis", radix: 16))
            device.axes[axis] = AxisInfo(
                min: try line.integer("the minimum"), max: try line.integer("the maximum"),
                fuzz: try line.integer("the fuzz"), flat: try line.integer("the flat"),
                resolution: line.isAtEnd ? 0 : try line.integer("the resolution"))
        } else if !line.take(hexadecimal: "L:") && !line.take(hexadecimal: "S:") {
            // In a log that starts among the comments, their '#' is taken for a prefix.
            try? parseComment(&line)
            return .foreign
        }
        return .known
    }

    private static func event(from line: inout Line) throws(Diagnostic) -> InputEvent {
        let event = InputEvent(
            type: EventType(try line.integer("the event's type", radix: 16)),
            code: try line.integer("the event's code", radix: 16), value: try line.integer("the event's value"))
        guard line.isAtEnd else { throw line.expected("the end of the line, or a comment") }
        return event
    }

    private func bits(of bitmap: UInt16?, _ line: inout Line) throws(Diagnostic) -> [UInt16] {
        var codes: [UInt16] = []
        while !line.isAtEnd {
            let byte: UInt8 = try line.integer("a byte", radix: 16)
            let offset = bitmapLengths[bitmap, default: 0]
            bitmapLengths[bitmap] = offset + 1
            for bit in 0..<8 where byte >> bit & 1 == 1 {
                if let code = UInt16(exactly: offset * 8 + bit) { codes.append(code) }
            }
        }
        return codes
    }

    private func parseComment(_ line: inout Line) throws(Diagnostic) {
        if line.take("touchd udev:") {
            device.addUdevProperty(line.rest)
        } else if line.take("touchd path:") {
            device.paths.append(line.rest)
        } else if line.take("touchd state:") {
            device.initialState.append(try Self.event(from: &line))
        } else if line.take("Event code") {
            let code: UInt16 = try line.integer("a code")
            commentedAxis = line.take("(ABS_") ? Axis(code) : nil
        } else if line.take("Value"), let axis = commentedAxis {
            device.noteInitialValue(try line.integer("a value"), of: axis)
        }
    }
}
