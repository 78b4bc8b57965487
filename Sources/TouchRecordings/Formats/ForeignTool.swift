import TouchValues

/// A program whose output people take for a recording, though it lacks the axes' ranges or the raw events.
enum ForeignTool: String {
    case getevent = "Android's getevent"
    case debugEvents = "'libinput debug-events'"
    case pythonEvdev = "python-evdev"

    init?(thatWrote line: Line) {
        let words = line.rest.split(whereSeparator: \.isWhitespace)
        func has(_ text: StaticString) -> Bool {
            var copy = line
            return copy.seek(text)
        }
        // getevent ends each line with a type, a code and a value, as names or in hexadecimal.
        let (type, value) = (words.dropLast(2).last ?? "", words.last ?? "")
        let isRow = (type.hasPrefix("EV_") || (type.count == 4 && UInt16(type, radix: 16) != nil)) && value.count == 8
        if has("add device ") || (isRow && UInt32(value, radix: 16) != nil) {
            self = .getevent
        } else if let kind = words.drop(while: { !$0.hasPrefix("event") && !$0.hasPrefix("-event") }).dropFirst().first,
            ["DEVICE_", "TOUCH_", "POINTER_", "GESTURE_", "TABLET_"].contains(where: kind.hasPrefix)
        {
            self = .debugEvents
        } else if has("InputEvent(")
            || (has("event at ") && (has(", code ") || has("ABS_") || has("SYN_") || has("BTN_")))
            || (has("time ") && (has(" type ") || has("SYN_")))
        {
            self = .pythonEvdev
        } else {
            return nil
        }
    }

    var refusal: String {
        "this is the output of \(rawValue), which cannot be replayed; record the device with "
            + "'sudo touchd record > touches.evemu', or with evemu-record, evtest or 'libinput record'"
    }
}
