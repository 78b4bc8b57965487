/// One step of a finger that a program plays.
package struct InjectedTouch: Sendable {
    package enum Phase: String, CaseIterable, Sendable {
        case down, move, up, cancel
    }

    /// The numbers that a client may give its fingers.
    package static var fingers: Range<Int> { 0..<64 }

    package var phase: Phase
    /// Where the finger is. An `up` or a `cancel` needs none.
    package var position: SurfacePoint?
    package var finger: Int
    package var tool: Tool

    package init(_ phase: Phase, at position: SurfacePoint? = nil, finger: Int = 0, tool: Tool = .finger) {
        self.phase = phase
        self.position = position
        self.finger = finger
        self.tool = tool
    }
}
