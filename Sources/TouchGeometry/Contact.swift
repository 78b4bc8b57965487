/// A finger or pen on a surface.
@usableFromInline
package struct Contact: Equatable, Sendable {
    @usableFromInline
    package enum Tool: String, CaseIterable, Sendable {
        case finger, pen
    }

    /// Which of the device's touches it is, so that the raw values can be found again.
    @usableFromInline
    package struct Source: Equatable, Sendable {
        @usableFromInline package var slot: UInt16
        @usableFromInline package var serial: UInt16

        @inlinable package init(slot: UInt16 = 0, serial: UInt16 = 0) {
            self.slot = slot
            self.serial = serial
        }
    }

    @usableFromInline package var position: SurfacePoint
    /// From 0 to 1, where the device measures it.
    @usableFromInline package var pressure: Double?
    @usableFromInline package var tool: Tool
    /// False for a finger that a pad counts, but whose own position it does not know.
    @usableFromInline package var isLocated: Bool
    /// True if it landed without one of its coordinates, so that only its movement is known.
    @usableFromInline package var isEstimated: Bool
    @usableFromInline package var source: Source

    @inlinable package init(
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

    /// `!=`, without a call when it has moved.
    @inlinable @inline(__always) package func differs(from other: Contact) -> Bool {
        position.x != other.position.x || position.y != other.position.y || self != other
    }
}

/// Why a contact or a gesture was cancelled.
@usableFromInline
package enum CancelReason: String, CaseIterable, Sendable {
    case rival, moved, lifted, fingers, outside, palm, replaced, stuck, overflow, suspend, reload, disabled, shutdown
    case deviceRemoved = "device_removed"
}
