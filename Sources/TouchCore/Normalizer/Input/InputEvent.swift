import TouchValues

/// One evdev event. Its codes are open sets, so that what a later kernel sends stays representable.
package struct InputEvent: Equatable, Sendable {
    package var time: Instant
    package var type: EventType
    package var code: UInt16
    package var value: Int32

    package init(time: Instant = .zero, type: EventType, code: UInt16, value: Int32) {
        self.time = time
        self.type = type
        self.code = code
        self.value = value
    }

    package init(_ sync: Sync, at time: Instant = .zero) {
        self.init(time: time, type: .sync, code: sync.code, value: 0)
    }
    package init(_ axis: Axis, _ value: Int32) { self.init(type: .absolute, code: axis.code, value: value) }
    package init(_ key: Key, isDown: Bool) { self.init(type: .key, code: key.code, value: isDown ? 1 : 0) }

    package func `is`(_ sync: Sync) -> Bool { type == .sync && code == sync.code }

    /// A `SYN_REPORT` of the kernel's own, as opposed to the driver's.
    package var isKernelReport: Bool { self.is(.report) && value == 1 }

    /// False for what the kernel or a driver ends a touch with: keys, tracking ids, and the lists of protocol A.
    package var isMotion: Bool {
        type == .absolute ? code != Axis.trackingID.code : self.is(.report) || type == .miscellaneous
    }
}

/// `EV_*`
package struct EventType: Hashable, Sendable {
    package let code: UInt16

    package init(_ code: UInt16) { self.code = code }

    package static var sync: EventType { EventType(0) }
    package static var key: EventType { EventType(1) }
    package static var absolute: EventType { EventType(3) }
    package static var miscellaneous: EventType { EventType(4) }
}

/// `SYN_*`
package struct Sync: Equatable, Sendable {
    package let code: UInt16

    package init(_ code: UInt16) { self.code = code }

    package static var report: Sync { Sync(0) }
    /// `SYN_MT_REPORT`
    package static var contactReport: Sync { Sync(2) }
    package static var dropped: Sync { Sync(3) }
}

/// `ABS_*`
package struct Axis: Hashable, Sendable {
    package let code: UInt16

    package init(_ code: UInt16) { self.code = code }

    package static var x: Axis { Axis(0x00) }
    package static var y: Axis { Axis(0x01) }
    package static var pressure: Axis { Axis(0x18) }
    /// `ABS_RESERVED`. A device that has it uses the multitouch codes for ordinary axes.
    package static var reserved: Axis { Axis(0x2e) }
    package static var slot: Axis { Axis(0x2f) }
    package static var touchMajor: Axis { Axis(0x30) }
    package static var slotX: Axis { Axis(0x35) }
    package static var slotY: Axis { Axis(0x36) }
    package static var toolType: Axis { Axis(0x37) }
    package static var trackingID: Axis { Axis(0x39) }
    package static var slotPressure: Axis { Axis(0x3a) }
    package static var slotDistance: Axis { Axis(0x3b) }

    /// Whether each contact has a value of its own (`ABS_MT_*`).
    package var isPerContact: Bool { code >= 0x30 && code <= 0x3d }
}

/// `BTN_*` and `KEY_*`
package struct Key: Hashable, Sendable {
    package let code: UInt16

    package init(_ code: UInt16) { self.code = code }

    package static var left: Key { Key(0x110) }
    package static var right: Key { Key(0x111) }
    package static var middle: Key { Key(0x112) }
    package static var pen: Key { Key(0x140) }
    package static var eraser: Key { Key(0x141) }
    package static var finger: Key { Key(0x145) }
    package static var touch: Key { Key(0x14a) }

    /// `BTN_TOOL_PEN` to `BTN_TOOL_LENS`, which say what is in range, and press nothing.
    var isTool: Bool { (0x140...0x147).contains(code) }

    /// `BTN_LEFT` to `BTN_TASK`.
    package static var buttons: ClosedRange<UInt16> { 0x110...0x117 }

    /// `BTN_TOOL_FINGER` to `BTN_TOOL_QUINTTAP`: the keys with which a pad counts one to five fingers.
    package static let fingerCounts = [finger, Key(0x14d), Key(0x14e), Key(0x14f), Key(0x148)]
}

/// `INPUT_PROP_*`
package struct Property: Hashable, Sendable {
    package let code: UInt16

    package init(_ code: UInt16) { self.code = code }

    package static var pointer: Property { Property(0) }
    package static var direct: Property { Property(1) }
    package static var buttonPad: Property { Property(2) }
    package static var semiMultitouch: Property { Property(3) }
}
