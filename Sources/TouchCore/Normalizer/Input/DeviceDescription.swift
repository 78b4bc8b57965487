/// What a device says of one axis.
package struct AxisInfo: Equatable, Sendable {
    package var min: Int32
    package var max: Int32
    package var fuzz: Int32
    package var flat: Int32
    /// Units per millimetre; 0 if unknown.
    package var resolution: Int32

    package init(min: Int32 = 0, max: Int32 = 0, fuzz: Int32 = 0, flat: Int32 = 0, resolution: Int32 = 0) {
        self.min = min
        self.max = max
        self.fuzz = fuzz
        self.flat = flat
        self.resolution = resolution
    }

    /// How many values it takes; `max` is one of them.
    package var span: Double { Swift.max(Double(max) - Double(min) + 1, 1) }
}

package enum DeviceKind: String, CaseIterable, Sendable {
    case touchscreen, touchpad
}

/// How a device reports contacts.
package enum ContactProtocol: String, Sendable {
    case slots = "B"
    case anonymous = "A"
    /// Slots that hold the corners of a box around the fingers.
    case semiMultitouch = "semi-MT"
    case single = "single-touch"
}

/// A device, live or recorded.
package struct DeviceDescription: Equatable, Sendable {
    package var name = ""
    package var bus: UInt16 = 0
    package var vendor: UInt16 = 0
    package var product: UInt16 = 0
    package var version: UInt16 = 0
    package var properties: Set<Property> = []
    package var codes: [EventType: Set<UInt16>] = [:]
    package var axes: [Axis: AxisInfo] = [:]
    /// udev's properties, such as `ID_PATH`.
    package var udev: [String: String] = [:]
    /// The device node and its links.
    package var paths: [String] = []
    /// Events that bring a reader to the state in which the device was found.
    package var initialState: [InputEvent] = []

    package init() {}

    package static let calibrationProperty = "LIBINPUT_CALIBRATION_MATRIX"
    package static let portProperty = "ID_PATH"
    /// The highest slot that uinput lets a device have.
    package static let lastVirtualSlot: Int32 = 99

    package var port: String? { udev[Self.portProperty] }

    package func has(_ key: Key) -> Bool { codes[.key]?.contains(key.code) ?? false }
    package func has(_ axis: Axis) -> Bool { axes[axis] != nil }

    /// How the device reports contacts, or nil if it has no touch axes.
    package var contactProtocol: ContactProtocol? {
        if hasContactAxes {
            guard has(.slot) else { return .anonymous }
            return properties.contains(.semiMultitouch) ? .semiMultitouch : .slots
        }
        return has(.x) && has(.y) && (has(Key.touch) || has(Key.left)) ? .single : nil
    }

    /// The axes that positions are measured on.
    package var positionAxes: (x: AxisInfo, y: AxisInfo) {
        (axes[hasContactAxes ? .slotX : .x] ?? AxisInfo(), axes[hasContactAxes ? .slotY : .y] ?? AxisInfo())
    }

    /// The pen of a screen whose fingers have another node.
    package var isPenOnly: Bool { has(Key.pen) && !hasContactAxes }

    /// What udev calls it. Nil for other devices, and for most recordings.
    package var udevKind: DeviceKind? {
        udev["ID_INPUT_TOUCHSCREEN"] == "1" ? .touchscreen : udev["ID_INPUT_TOUCHPAD"] == "1" ? .touchpad : nil
    }

    package var kind: DeviceKind {
        if let udevKind { return udevKind }
        if properties.contains(.direct) { return .touchscreen }
        let pointsAtCursor = properties.contains(.pointer) || properties.contains(.semiMultitouch)
        return pointsAtCursor || (has(Key.finger) && !has(Key.pen)) ? .touchpad : .touchscreen
    }

    private var hasContactAxes: Bool { has(.slotX) && has(.slotY) && !has(.reserved) }
}
