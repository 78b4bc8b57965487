import TouchValues

/// The current value of each of a device's axes and keys.
package struct DeviceState {
    /// The kernel's own limit.
    static var slotLimit: Int { 1024 }
    /// The first slots are not the device's. They hold the fingers that it only counts, and then a pen.
    static var countedSlots: Range<Int> { 0..<5 }
    static var penSlot: Int { 5 }
    static var firstDeviceSlot: Int { 6 }

    package let capabilities: Capabilities
    /// Grows as the device uses higher slots.
    package var slots: [Slot]
    /// `ABS_X` and `ABS_Y`.
    package private(set) var pointer = DevicePoint(x: 0, y: 0)
    package private(set) var isPointerGiven = (x: false, y: false)
    private(set) var pointerPressure: Int32 = 0
    private(set) var isTouchKeyDown = false
    /// Whether the touch key has gone down, or up, in this frame.
    private(set) var didPress = false
    private(set) var didRelease = false
    /// One bit for each of `Key.fingerCounts`.
    private(set) var countKeys: UInt8 = 0
    private var penKeys: UInt8 = 0
    /// One bit for each of `Key.buttons`.
    private var buttons: UInt8 = 0
    /// The index of the slot that the device has selected. After an impossible slot number it is -1, and values are dropped.
    private var current = firstDeviceSlot

    init(_ device: DeviceDescription) {
        capabilities = Capabilities(device)
        slots = Array(repeating: Slot(), count: Self.firstDeviceSlot + 1)
    }

    package var deviceSlots: Range<Int> { Self.firstDeviceSlot..<slots.count }
    var isButtonDown: Bool { buttons != 0 }
    package var isPenNear: Bool { penKeys != 0 }
    /// Whether a pen is in range, by the keys or in a slot.
    var isAnyPenInRange: Bool { isPenNear || slots[deviceSlots].contains { $0.isLive && $0.isPen } }
    /// What the counting keys say; 0 if none is down.
    var countedFingers: Int { 8 - countKeys.leadingZeroBitCount }

    /// Whether this touch is still on the device.
    func holds(_ source: Contact.Source) -> Bool {
        slots[Int(source.slot)].isLive && slots[Int(source.slot)].serial == source.serial
    }

    @inline(__always) mutating func set(_ axis: Axis, to value: Int32) {
        if axis.isPerContact {
            guard current >= 0 else { return }
            if axis == .trackingID { slots[current].setID(value) } else { slots[current][axis] = value }
        } else if axis == .slot {
            current = value >= 0 && value < Self.slotLimit ? Self.firstDeviceSlot + Int(value) : -1
            if current >= slots.count { makeSlots(through: current) }
        } else if axis == .x {
            (pointer.x, isPointerGiven.x) = (value, true)
        } else if axis == .y {
            (pointer.y, isPointerGiven.y) = (value, true)
        } else if axis == .pressure {
            pointerPressure = value
        }
    }

    mutating func set(_ key: Key, to value: Int32) {
        func update(_ keys: inout UInt8, bit: Int) { keys = value == 0 ? keys & ~(1 << bit) : keys | 1 << bit }
        if key == capabilities.touchKey {
            // 2 is the kernel's auto-repeat.
            didPress = didPress || value == 1
            didRelease = didRelease || value == 0
            isTouchKeyDown = value != 0
        } else if key == .pen || key == .eraser {
            update(&penKeys, bit: key == .pen ? 0 : 1)
        } else if let bit = Key.fingerCounts.firstIndex(of: key) {
            update(&countKeys, bit: bit)
        } else if Key.buttons.contains(key.code) {
            update(&buttons, bit: Int(key.code - Key.left.code))
        }
    }

    mutating func makeSlots(through index: Int) {
        while slots.count <= index { slots.append(Slot()) }
    }

    mutating func endFrame() { (didPress, didRelease) = (false, false) }
}
