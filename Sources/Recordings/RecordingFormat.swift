import InputEvents
import TouchText

/// A reader of one recorder's lines.
protocol RecordingFormat: AnyObject {
    /// Returns the line's event, or adds what the line says to the description.
    func parse(_ line: inout Line, into device: inout DeviceDescription) throws(Diagnostic) -> InputEvent?
}

extension DeviceDescription {
    mutating func addUdevProperty(_ assignment: String) {
        let parts = assignment.split(separator: "=", maxSplits: 1)
        if parts.count == 2 { udev[String(parts[0])] = String(parts[1]) }
    }

    /// Recorders print a value for every axis, but those of the per-contact axes are not a slot's.
    mutating func noteInitialValue(_ value: Int32, of axis: Axis) {
        if axis == .slot || ((axis == .x || axis == .y) && value != 0) { initialState.append(InputEvent(axis, value)) }
    }
}
