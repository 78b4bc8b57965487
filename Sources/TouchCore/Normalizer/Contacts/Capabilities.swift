import TouchValues

/// What the frame path needs to know of a device, worked out once.
package struct Capabilities {
    let contactProtocol: ContactProtocol
    /// The key that means "touching": `BTN_TOUCH`, else `BTN_LEFT` on a single-touch panel.
    let touchKey: Key?
    /// Whether a live slot is only hovering while that key is up.
    let needsTouchKey: Bool
    /// Touchscreens misuse the counting keys, so only pads are believed.
    let countsFingers: Bool
    /// Whether every contact is at `ABS_X` and `ABS_Y`, and slots, if any, are not fingers.
    let followsPointer: Bool
    /// Whether it has touches that its slots, if any, do not hold.
    let hasUnslottedTouches: Bool
    let isTouchpad: Bool
    let hasPen: Bool
    let hasPointer: Bool
    let hasDistance: Bool
    let hasSlotPressure: Bool
    let pressure: AxisInfo?
    let slotAxes: (x: AxisInfo, y: AxisInfo)
    private let pointerAxes: (x: AxisInfo, y: AxisInfo)

    init(_ device: DeviceDescription) {
        contactProtocol = device.contactProtocol ?? .single
        touchKey = device.has(Key.touch) ? .touch : contactProtocol == .single ? .left : nil
        needsTouchKey = device.kind == .touchpad && contactProtocol != .semiMultitouch && touchKey != nil
        countsFingers = device.kind == .touchpad || contactProtocol == .semiMultitouch
        followsPointer = contactProtocol == .single || contactProtocol == .semiMultitouch
        isTouchpad = device.kind == .touchpad
        hasPointer = device.has(Axis.x) && device.has(Axis.y)
        hasPen = device.has(Key.pen) && hasPointer
        hasUnslottedTouches = followsPointer || countsFingers || hasPen
        hasDistance = device.has(.slotDistance)
        hasSlotPressure = device.has(.slotPressure) && !(contactProtocol == .semiMultitouch && device.has(.pressure))
        pressure = device.axes[hasSlotPressure ? .slotPressure : .pressure]
        slotAxes = device.positionAxes
        pointerAxes = (device.axes[.x] ?? slotAxes.x, device.axes[.y] ?? slotAxes.y)
    }

    /// A pen that shares a node with fingers often has a range of its own.
    package func inSlotUnits(_ point: DevicePoint) -> DevicePoint {
        Self.convert(point, from: pointerAxes, to: slotAxes)
    }
    func inPointerUnits(_ point: DevicePoint) -> DevicePoint { Self.convert(point, from: slotAxes, to: pointerAxes) }

    private static func convert(
        _ point: DevicePoint, from: (x: AxisInfo, y: AxisInfo), to: (x: AxisInfo, y: AxisInfo)
    ) -> DevicePoint {
        func convert(_ value: Int32, _ from: AxisInfo, _ to: AxisInfo) -> Int32 {
            guard from.span > 1 else { return value }
            let exact = Double(to.min) + (Double(value) - Double(from.min)) * to.span / from.span
            return Int32(min(max(exact, -2e9), 2e9))
        }
        return DevicePoint(x: convert(point.x, from.x, to.x), y: convert(point.y, from.y, to.y))
    }
}
