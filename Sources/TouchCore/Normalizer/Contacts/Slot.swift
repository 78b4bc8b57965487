import TouchValues

/// One place in which a device reports a touch. Its values outlast the touch, as the kernel's do.
package struct Slot {
    package enum Status: Equatable {
        case idle
        case touching(number: Int)
        /// The touch was cancelled, or was down before the device was opened. It stays ignored until it really lifts.
        case ignored
        case palm
        /// Far outside the axes. It lands if it comes nearer.
        case ghost
        /// It lacks a coordinate, and a `PositionRepair` has it.
        case awaitingPosition

        package var isTouching: Bool { if case .touching = self { true } else { false } }
    }

    package enum Ending {
        case lifted, replaced
    }

    /// `MT_TOOL_PEN`, `MT_TOOL_PALM` and `MT_TOOL_DIAL`.
    static var penTool: Int32 { 1 }
    static var palmTool: Int32 { 2 }
    static var dialTool: Int32 { 10 }

    private var values = SIMD16<Int32>()
    /// A bit for each axis that has been given a value.
    private var given: UInt16 = 0
    /// Negative while the slot is empty.
    private(set) var id: Int32 = -1
    /// Tells this touch from earlier ones, even where a device repeats its ids.
    private(set) var serial: UInt16 = 0
    package var status = Status.idle
    /// How the touch that was here at the last frame has ended since.
    package var ending: Ending?
    /// The last reason given for leaving this touch out, so that each is given once.
    var omission: Omission?
    /// Whether this touch has been there at the end of a frame.
    var wasJudged = false
    /// When this touch was first there at the end of a frame.
    var since = Instant.zero
    var isLocated = true
    /// Whether its contact landed without one of its coordinates.
    package var isEstimated = false

    package var isLive: Bool { id >= 0 }
    var isPen: Bool { self[.toolType] == Self.penTool }
    /// Whether it holds a touch, or did at the last frame.
    var isInUse: Bool { isLive || ending != nil }

    package subscript(axis: Axis) -> Int32 {
        get { values[Int(axis.code & 15)] }
        set {
            values[Int(axis.code & 15)] = newValue
            given |= 1 << (axis.code & 15)
        }
    }

    var isBlank: Bool { given == 0 }
    var hasPosition: Bool { has(.slotX) && has(.slotY) }

    package func has(_ axis: Axis) -> Bool { given & (1 << (axis.code & 15)) != 0 }

    var position: DevicePoint {
        get { DevicePoint(x: self[.slotX], y: self[.slotY]) }
        set { (self[.slotX], self[.slotY]) = (newValue.x, newValue.y) }
    }

    mutating func setID(_ value: Int32) {
        guard max(value, -1) != id else { return }
        if isLive && ending == nil { ending = value < 0 ? .lifted : .replaced }
        id = max(value, -1)
        if isLive { serial &+= 1 }
    }

    /// Takes the coordinates that are given, and forgets the others.
    mutating func setPosition(_ point: DevicePoint, given axes: (x: Bool, y: Bool)) {
        position = point
        if !axes.x { given &= ~(1 << (Axis.slotX.code & 15)) }
        if !axes.y { given &= ~(1 << (Axis.slotY.code & 15)) }
    }

    /// Starts a touch, and cancels the one that is here.
    mutating func replace() { setID(id == 0 ? 1 : 0) }

    func hasValues(of other: Slot) -> Bool { all(values .== other.values) }

    mutating func copyValues(from other: Slot) { (values, given) = (other.values, other.given) }
}
