import TouchValues

/// Gesture events as JSON lines. This is on the frame path, so it allocates nothing.
extension ByteBuffer {
    package mutating func append(_ event: GestureEvent, from label: GestureLabel, at time: Instant) {
        var names = label.encodedNames
        if names.isEmpty { names = Self.encodeNames(of: label) }
        // Twice what the keys and numbers of the longest line can take.
        append(upTo: names.count &+ 1280) { $0.append(event, names: names, at: time) }
    }

    @inline(never) private static func encodeNames(of label: GestureLabel) -> [UInt8] {
        let names: JSON = [
            "region": JSON(label.region), "gesture": JSON(label.gesture), "surface": JSON(label.surface),
            "device": JSON(label.device),
        ]
        label.encodedNames = Array(names.encoded.utf8.dropFirst().dropLast())
        return label.encodedNames
    }
}

/// Writes the fields of a gesture event. It is inlined, so that the writer stays in registers.
extension ByteWriter {
    @inline(__always) fileprivate mutating func append(
        _ event: GestureEvent, names: [UInt8], at time: Instant
    ) {
        switch event.details {
        case .touch: append(#"{"type":"touch""#)
        case .tap: append(#"{"type":"tap""#)
        case .longPress: append(#"{"type":"long_press""#)
        case .drag: append(#"{"type":"drag""#)
        case .swipe: append(#"{"type":"swipe""#)
        case .pinch: append(#"{"type":"pinch""#)
        case .rotate: append(#"{"type":"rotate""#)
        case .press: append(#"{"type":"press""#)
        case .slider: append(#"{"type":"slider""#)
        case .dial: append(#"{"type":"dial""#)
        case .scroll: append(#"{"type":"scroll""#)
        }
        switch event.phase {
        case .began: append(#","phase":"began","#)
        case .changed: append(#","phase":"changed","#)
        case .ended: append(#","phase":"ended","#)
        case .cancelled: append(#","phase":"cancelled","#)
        }
        append(bytes: names)
        append(#","id":"#)
        append(integer: event.id)
        append(#","time":"#)
        append(millionths: time.seconds)
        append(#","fingers":"#)
        append(integer: Int64(event.fingers))
        if let reason = event.reason { append(#","reason":""#, word: reason.rawValue) }
        append(event.details, hasEnded: event.phase.isSuccess)
        append(#","location":"#, event.location)
        append(#","global":"#, Vector(x: event.global.x, y: event.global.y))
        append(#","unit":{"x":"#)
        append(millionths: event.unit.x)
        append(#","y":"#)
        append(millionths: event.unit.y)
        append("}}\n")
    }

    @inline(__always) private mutating func append(_ details: GestureEvent.Details, hasEnded: Bool) {
        switch details {
        case .touch(let isInside, let tool, let pressure):
            if isInside { append(#","inside":true"#) } else { append(#","inside":false"#) }
            if case .pen = tool { append(#","tool":"pen""#) } else { append(#","tool":"finger""#) }
            if let pressure { append(#","pressure":"#, number: pressure) }
        case .tap(let count):
            append(#","count":"#, number: Double(count))
        case .longPress:
            break
        case .drag(let start, let translation, let velocity, let predictedEnd):
            append(start: start, translation: translation, velocity: velocity)
            if hasEnded { append(#","predicted_end_translation":"#, predictedEnd) }
        case .swipe(let direction, let start, let translation, let velocity):
            append(#","direction":""#, word: direction.rawValue)
            append(start: start, translation: translation, velocity: velocity)
        case .pinch(let scale, let velocity):
            append(#","direction":""#, word: TwistDirection(scale: scale).rawValue)
            append(#","scale":"#, number: scale)
            append(#","scale_velocity":"#, number: velocity)
        case .rotate(let angle, let velocity):
            append(#","direction":""#, word: TwistDirection(angle: angle).rawValue)
            append(#","angle":"#, number: angle)
            append(#","angular_velocity":"#, number: velocity)
        case .press(let isInside, let repeats):
            if isInside { append(#","inside":true"#) } else { append(#","inside":false"#) }
            append(#","repeats":"#, number: Double(repeats))
        case .slider(let value):
            append(#","value":"#, number: value)
        case .dial(let angle, let velocity, let steps, let value):
            append(#","angle":"#, number: angle)
            append(#","angular_velocity":"#, number: velocity)
            if let steps { append(#","steps":"#, number: Double(steps)) }
            if let value { append(#","value":"#, number: value) }
        case .scroll(let offset, let velocity):
            append(#","offset":"#, offset)
            append(#","velocity":"#, velocity)
        }
    }

    @inline(__always) private mutating func append(start: Vector, translation: Vector, velocity: Vector) {
        append(#","start_location":"#, start)
        append(#","translation":"#, translation)
        append(#","velocity":"#, velocity)
    }

    @inline(__always) private mutating func append(_ key: StaticString, _ vector: Vector) {
        append(key)
        append(#"{"x":"#)
        append(hundredths: vector.x)
        append(#","y":"#)
        append(hundredths: vector.y)
        append("}")
    }

    @inline(__always) private mutating func append(_ key: StaticString, number: Double) {
        append(key)
        append(millionths: number)
    }

    @inline(__always) private mutating func append(_ key: StaticString, word: String) {
        append(key)
        append(text: word)
        append("\"")
    }
}
