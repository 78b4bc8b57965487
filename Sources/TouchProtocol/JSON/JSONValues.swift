import TouchValues

extension String: JSONValue {
    package init?(json: JSON) { if let text = json.string { self = text } else { return nil } }
    package func write(to coder: JSONCoder) { coder.output.append(quoting: self) }
}

extension Bool: JSONValue {
    package init?(json: JSON) { if let flag = json.bool { self = flag } else { return nil } }
    package func write(to coder: JSONCoder) { coder.output.append(self ? "true" : "false") }
}

extension Int: JSONValue {
    package init?(json: JSON) { if let number = json.integer { self.init(clamping: number) } else { return nil } }
    package func write(to coder: JSONCoder) {
        coder.output.append(upTo: Digits.room) { $0.append(integer: Int64(self)) }
    }
}

extension Double: JSONValue {
    package init?(json: JSON) { if let number = json.number { self = number } else { return nil } }
    package func write(to coder: JSONCoder) { coder.output.append(upTo: Digits.room) { $0.append(millionths: self) } }
}

extension Optional: JSONValue where Wrapped: JSONValue {
    package init?(json: JSON) { self = Wrapped(json: json) }
    package func write(to coder: JSONCoder) {
        if let self { self.write(to: coder) } else { coder.output.append("null") }
    }
}

extension Array: JSONValue where Element: JSONValue {
    package init?(json: JSON) {
        if let items = json.items { self = items.compactMap(Element.init(json:)) } else { return nil }
    }

    package func write(to coder: JSONCoder) {
        coder.output.append("[")
        for index in indices {
            if index > 0 { coder.output.append(",") }
            self[index].write(to: coder)
        }
        coder.output.append("]")
    }
}

extension JSON: JSONValue {
    package init(json: JSON) { self = json }
    package func write(to coder: JSONCoder) { coder.output.append(json: self) }
}

extension JSONCoder {
    /// A length on a surface, which has two decimals where other numbers have six.
    func points(_ key: StaticString, _ value: inout Double) {
        var points = Points(value: value)
        field(key, &points)
        value = points.value
    }
}

private struct Points: JSONValue {
    var value: Double

    func write(to coder: JSONCoder) { coder.output.append(upTo: Digits.room) { $0.append(hundredths: value) } }
}

extension Points {
    init?(json: JSON) { if let number = json.number { value = number } else { return nil } }
}

extension SurfacePoint: JSONObject {
    package init() { self.init(x: 0, y: 0) }

    package mutating func code(_ coder: JSONCoder) {
        coder.points("x", &x)
        coder.points("y", &y)
    }
}

extension Size: JSONObject {
    package init() { self.init(width: 0, height: 0) }

    package mutating func code(_ coder: JSONCoder) {
        coder.points("width", &width)
        coder.points("height", &height)
    }
}
