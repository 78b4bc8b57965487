import TouchValues

/// A finger or pen on a surface.
package struct Contact: Equatable, Sendable {
    /// Which of the device's touches it is, so that the raw values can be found again.
    package struct Source: Equatable, Sendable {
        package var slot: UInt16
        package var serial: UInt16

        package init(slot: UInt16 = 0, serial: UInt16 = 0) {
            self.slot = slot
            self.serial = serial
        }
    }

    package var position: SurfacePoint
    /// The pressure from 0 to 1, where the device measures it.
    package var pressure: Double?
    package var tool: Tool
    /// False for a finger that a pad counts, but whose own position it does not know.
    package var isLocated: Bool
    /// True if it landed without one of its coordinates, so that only its movement is known.
    package var isEstimated: Bool
    package var source: Source

    package init(
        position: SurfacePoint, pressure: Double? = nil, tool: Tool = .finger, isLocated: Bool = true,
        isEstimated: Bool = false,
        source: Source = Source()
    ) {
        self.position = position
        self.pressure = pressure
        self.tool = tool
        self.isLocated = isLocated
        self.isEstimated = isEstimated
        self.source = source
    }
}
