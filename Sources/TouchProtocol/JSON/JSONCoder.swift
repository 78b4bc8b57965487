import TouchValues

/// A value that is read from JSON and written as JSON. `Codable` would need Foundation, or a coder of several pages.
package protocol JSONValue: Sendable {
    init?(json: JSON)
    func write(to coder: JSONCoder)
}

/// An object that lists its fields once, for both reading and writing. A field that is absent keeps its initial value.
package protocol JSONObject: JSONValue {
    init()
    mutating func code(_ coder: JSONCoder)
}

extension JSONObject {
    package init?(json: JSON) {
        guard json.entries != nil else { return nil }
        self.init()
        code(JSONCoder(reading: json))
    }

    package func write(to coder: JSONCoder) { coder.object { writeFields(to: coder) } }

    package func writeFields(to coder: JSONCoder) {
        var copy = self
        copy.code(coder)
    }
}

/// Reads the fields of one object, or writes one line.
package final class JSONCoder {
    var output = ByteBuffer(capacity: 0)
    private let input: JSON?
    private var isFirstField = true

    fileprivate init(reading input: JSON?) { self.input = input }

    /// A line that is one object, whose fields `write` gives.
    static func line(_ write: (JSONCoder) -> Void) -> [UInt8] {
        let coder = JSONCoder(reading: nil)
        coder.object { write(coder) }
        coder.output.append("\n")
        return coder.output.array
    }

    package func field<Value: JSONValue>(_ key: StaticString, _ value: inout Value) {
        guard let input else { return write(key, value) }
        if let read = input[key.description].flatMap(Value.init(json:)) { value = read }
    }

    /// Reads or writes a field that is left out, and not null, when it is nil.
    package func optionalField<Value: JSONValue>(_ key: StaticString, _ value: inout Value?) {
        if input != nil || value != nil { field(key, &value) }
    }

    func write(_ key: StaticString, _ value: some JSONValue) {
        output.append(isFirstField ? "\"" : ",\"")
        output.append(key)
        output.append("\":")
        value.write(to: self)
        isFirstField = false
    }

    fileprivate func object(_ writeFields: () -> Void) {
        output.append("{")
        isFirstField = true
        writeFields()
        output.append("}")
    }
}
