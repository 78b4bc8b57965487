import TouchValues

/// A contact that is down on the twin.
struct TwinContact {
    /// That of its `PassingContact`.
    let id: Int
    /// The device's slot, or nil for a finger that is only counted.
    let slot: Int?
    let trackingID: Int32
    private(set) var touch: TwinTouch
    /// How far from the finger the twin shows it, in the twin's units.
    var offset = Vector.zero
    /// The second step of a leap, between its two frames.
    var overshoot: Vector?
    /// The corners of the box around all its positions.
    private var least: DevicePoint
    private var most: DevicePoint

    init(id: Int, _ touch: TwinTouch, slot: Int?, trackingID: Int32) {
        self.id = id
        self.touch = touch
        self.slot = slot
        self.trackingID = trackingID
        least = touch.values.position
        most = touch.values.position
    }

    /// Where the twin shows it.
    var position: DevicePoint {
        let own = touch.values.position
        return DevicePoint(
            x: Int32(clamping: (Double(own.x) + offset.x).whole), y: Int32(clamping: (Double(own.y) + offset.y).whole))
    }

    var values: Slot {
        var values = touch.values
        values.position = position
        return values
    }

    /// How far it has ranged along each axis, in the twin's units.
    var travel: Vector { Self.step(from: least, to: most) }

    /// Returns the step that the finger has made.
    mutating func move(to new: TwinTouch) -> Vector {
        let (from, to) = (touch.values.position, new.values.position)
        touch = new
        least = DevicePoint(x: min(least.x, to.x), y: min(least.y, to.y))
        most = DevicePoint(x: max(most.x, to.x), y: max(most.y, to.y))
        return Self.step(from: from, to: to)
    }

    mutating func markAsPalm() { touch.values[.toolType] = Slot.palmTool }

    private static func step(from start: DevicePoint, to end: DevicePoint) -> Vector {
        Vector(x: Double(end.x) - Double(start.x), y: Double(end.y) - Double(start.y))
    }
}
