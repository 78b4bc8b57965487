import TouchValues

/// A contact's values, in the twin's units.
struct TwinTouch {
    var values: Slot
    /// The pressure to report, for a device that has `ABS_PRESSURE`.
    var pressure: Int32 = 0
    var source: Contact.Source

    func hasValues(of other: TwinTouch) -> Bool { pressure == other.pressure && values.hasValues(of: other.values) }
}

/// What kind of device a twin is: a copy of the original, or a plain touchscreen that carries touchd's own positions.
package struct TwinModel {
    /// With the bus `BUS_VIRTUAL`, this tells the udev rule not to give the twin the device's calibration or class.
    package static var correctedIdentity: (bus: UInt16, version: UInt16) { (0x06, 0x70cd) }

    /// The corrected touchscreen that the twin is, or nil if it is a copy.
    package let corrected: DeviceDescription?
    package let isTouchpad: Bool
    let isCopy: Bool
    let allowsPinch: Bool
    let device: DeviceDescription
    /// The projection from the twin's units to points.
    private let projection: Projection
    /// The twin's own axes, which the desktop takes for the screen's sides.
    private let axes: (x: AxisInfo, y: AxisInfo)
    private let size: Size
    /// Clockwise, left for the compositor to make.
    private let quarterTurns: Int

    init(of original: DeviceDescription, on surface: SurfaceSpec, _ projection: Projection) {
        let settings = surface.settings
        size = projection.metrics.size
        quarterTurns = settings.twin.coordinates == .panel ? settings.geometry.orientation?.quarterTurns ?? 0 : 0
        isCopy = settings.twin.coordinates == .raw
        isTouchpad = isCopy && original.kind == .touchpad
        allowsPinch = settings.twin.allowsPinch
        let millimetres = (quarterTurns % 2 == 0 ? size : size.turned) * (1 / projection.metrics.pointsPerMillimetre)
        // The desktop's settings for the device go by its name, and would turn or calibrate the twin a second time.
        let name = settings.twin.coordinates == .surface ? "touchd twin of \(surface.name)" : original.name
        corrected = isCopy ? nil : Self.touchscreen(like: original, named: name, millimetres: millimetres)
        device = corrected ?? original
        axes = device.positionAxes
        self.projection = isCopy ? projection : Projection(device, GeometrySettings())
    }

    /// How long a contact that is taken back stays still before it lifts.
    var restBeforeEnding: Interval { isTouchpad ? Thresholds.touchpadTapTime : Thresholds.restAfterLeap }

    func hasTravelled(_ contact: TwinContact) -> Bool {
        let lengths = projection.lengths(of: contact.travel)
        return max(lengths.x, lengths.y) > projection.metrics.points(Thresholds.stillDistance)
    }

    /// The steps that take a contact to the farther edge of the screen and past it, at right angles to its travel, so that
    /// a slider keeps its value. One that has hardly travelled leaves vertically, since rows are often as wide as the screen.
    func leap(of contact: TwinContact) -> (toEdge: Vector, beyond: Vector) {
        let lengths = projection.lengths(of: contact.travel)
        let isXVertical = projection.isTurned != (quarterTurns % 2 == 1)
        let isAlongX = hasTravelled(contact) ? lengths.y > lengths.x : isXVertical
        let axis = isAlongX ? axes.x : axes.y
        let place = Double(isAlongX ? contact.position.x : contact.position.y) - Double(axis.min)
        let (edge, sign): (Double, Double) = place < axis.span / 2 ? (axis.span - 1, 1) : (0, -1)
        let unit = isAlongX ? Vector(x: 1, y: 0) : Vector(x: 0, y: 1)
        return (unit * (edge - place), unit * (sign * axis.span * Thresholds.leapOvershoot))
    }

    func touch(of contact: Contact, _ state: DeviceState) -> TwinTouch {
        guard !isCopy else { return rawTouch(from: contact.source, state) }
        var unit = Rect(size: size).unitPoint(of: contact.position)
        for _ in 0..<quarterTurns { unit = UnitPoint(x: unit.y, y: 1 - unit.x) }
        func value(_ share: Double, on axis: AxisInfo) -> Int32 {
            min(Int32(clamping: (share * axis.span).whole), axis.max)
        }
        var values = Slot()
        values.position = DevicePoint(x: value(unit.x, on: projection.x), y: value(unit.y, on: projection.y))
        return TwinTouch(values: values, source: contact.source)
    }

    func rawTouch(from source: Contact.Source, _ state: DeviceState) -> TwinTouch {
        TwinTouch(values: state.slots[Int(source.slot)], pressure: state.pointerPressure, source: source)
    }

    private static func touchscreen(like original: DeviceDescription, named name: String, millimetres: Size)
        -> DeviceDescription
    {
        func axis(_ length: Double) -> AxisInfo {
            let (resolution, sides) = (50.0, Projection.plausibleSide)
            let units = min(max(length, sides.lowerBound), sides.upperBound) * resolution
            return AxisInfo(max: Int32(clamping: units.rounded().whole - 1), resolution: Int32(resolution))
        }
        var device = DeviceDescription()
        (device.name, device.vendor, device.product) = (name, original.vendor, original.product)
        (device.bus, device.version) = correctedIdentity
        (device.properties, device.codes) = ([.direct], [.key: [Key.touch.code]])
        let (x, y) = (axis(millimetres.width), axis(millimetres.height))
        let slots = AxisInfo(max: min(max(original.axes[.slot]?.max ?? 14, 9), Int32(ContactSet.capacity - 1)))
        device.axes = [.x: x, .y: y, .slotX: x, .slotY: y, .slot: slots, .trackingID: AxisInfo(max: 65535)]
        return device
    }
}
