import TouchCore
import TouchValues

/// The position of a contact for which a recording has not given both coordinates yet.
///
/// The kernel sends only changes, so a recording's first touch lacks any coordinate that the touch before it shared.
struct PositionEstimate {
    private struct Coordinate {
        private var first: Int32?
        private var last: Int32 = 0
        /// Where the contact lands: the first value if that came in time, and otherwise the middle of the axis.
        private(set) var start: Int32

        init(on axis: AxisInfo) { start = Int32(clamping: (Int(axis.min) + Int(axis.max) + 1) / 2) }

        var isGiven: Bool { first != nil }
        /// The first value is no movement, however late it comes.
        var current: Int32 { Int32(clamping: Int(start) + Int(last) - Int(first ?? last)) }

        mutating func observe(_ value: Int32, hasLanded: Bool) {
            if first == nil && !hasLanded { start = value }
            first = first ?? value
            last = value
        }
    }

    private static var patience: Interval { .milliseconds(100) }

    /// When the contact lands without the missing coordinate. It is `never` once the contact has landed.
    var deadline: Instant
    private var x: Coordinate
    private var y: Coordinate

    init(_ slot: Slot, _ projection: Projection, at time: Instant) {
        deadline = time + Self.patience
        x = Coordinate(on: projection.x)
        y = Coordinate(on: projection.y)
        observe(slot)
    }

    var isComplete: Bool { x.isGiven && y.isGiven }
    var start: DevicePoint { DevicePoint(x: x.start, y: y.start) }
    var current: DevicePoint { DevicePoint(x: x.current, y: y.current) }

    mutating func observe(_ slot: Slot) {
        if slot.has(.slotX) { x.observe(slot[.slotX], hasLanded: deadline == .never) }
        if slot.has(.slotY) { y.observe(slot[.slotY], hasLanded: deadline == .never) }
    }
}
