import TouchCore
import TouchValues

/// A reader of one recorder's lines.
protocol RecordingFormat: AnyObject {
    /// What the lines so far have said of the device.
    var device: DeviceDescription { get }
    /// Whether both the start and the end of the header have been read.
    var hasWholeHeader: Bool { get }

    /// Whether a line that starts with `#` is a comment.
    var hasComments: Bool { get }

    /// Whether what follows is one of this recorder's lines, so plainly that prose would not be taken for it.
    func startsRecord(_ line: Line) -> Bool
    /// Throws only for a line that is this recorder's, and damaged.
    func parse(_ line: inout Line) throws(Diagnostic) -> LineContent
}

enum LineContent {
    case event(InputEvent)
    /// Part of the header, a comment, or an event of no use.
    case known
    /// Prose, a prompt, or another program's output.
    case foreign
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
