import TouchValues

/// The answer to `borrow`.
package struct Loan: JSONObject {
    /// The device's description and present state, as the header of an evemu recording.
    package var header = ""

    package init() {}

    package mutating func code(_ coder: JSONCoder) { coder.field("evemu", &header) }
}

/// Raw events of a borrowed device.
package struct RawInput: JSONObject {
    /// Each is microseconds on the device's clock, a type, a code and a value.
    package var events: [[Int]] = []

    package init() {}

    package mutating func code(_ coder: JSONCoder) { coder.field("events", &events) }
}
