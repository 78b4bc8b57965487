import CLibevdev
import Glibc
import TouchCore
import TouchSystem

/// libevdev's view of a device, as it was when this was made.
final class Evdev {
    let pointer: OpaquePointer

    init(_ descriptor: Descriptor) throws(SystemError) {
        var made: OpaquePointer?
        let result = libevdev_new_from_fd(descriptor.number, &made)
        guard result == 0, let made else { throw SystemError(-result) }
        pointer = made
    }

    /// A device that does not exist yet.
    init(describing device: DeviceDescription) throws(SystemError) {
        guard let made = libevdev_new() else { throw SystemError(ENOMEM) }
        pointer = made
        libevdev_set_name(made, device.name)
        libevdev_set_id_bustype(made, Int32(device.bus))
        libevdev_set_id_vendor(made, Int32(device.vendor))
        libevdev_set_id_product(made, Int32(device.product))
        libevdev_set_id_version(made, Int32(device.version))
        for property in device.properties { libevdev_enable_property(made, UInt32(property.code)) }
        for code in device.codes[.key] ?? [] { libevdev_enable_event_code(made, UInt32(EV_KEY), UInt32(code), nil) }
        for (axis, info) in device.axes {
            var limits = input_absinfo(
                value: 0, minimum: info.min, maximum: info.max, fuzz: 0, flat: 0, resolution: info.resolution)
            libevdev_enable_event_code(made, UInt32(EV_ABS), UInt32(axis.code), &limits)
        }
    }

    deinit { libevdev_free(pointer) }

    func useMonotonicClock() throws(SystemError) { try check(libevdev_set_clock_id(pointer, CLOCK_MONOTONIC)) }

    func setGrabbed(_ grabbed: Bool) throws(SystemError) {
        try check(libevdev_grab(pointer, grabbed ? LIBEVDEV_GRAB : LIBEVDEV_UNGRAB))
    }

    /// Changes this view of a device into one that uinput can make a faithful copy of.
    func prepareForCopying(_ device: DeviceDescription) {
        // The kernel has already filtered these values once.
        for axis in device.axes.keys { libevdev_set_abs_fuzz(pointer, UInt32(axis.code), 0) }
        // Nobody would answer the kernel's requests for force feedback.
        libevdev_disable_event_type(pointer, UInt32(EV_FF))
        if libevdev_get_abs_maximum(pointer, UInt32(ABS_MT_SLOT)) > DeviceDescription.lastVirtualSlot {
            libevdev_set_abs_maximum(pointer, UInt32(ABS_MT_SLOT), DeviceDescription.lastVirtualSlot)
        }
    }

    func describe() -> DeviceDescription {
        var device = DeviceDescription()
        device.name = libevdev_get_name(pointer).map { String(cString: $0) } ?? ""
        device.bus = UInt16(clamping: libevdev_get_id_bustype(pointer))
        device.vendor = UInt16(clamping: libevdev_get_id_vendor(pointer))
        device.product = UInt16(clamping: libevdev_get_id_product(pointer))
        device.version = UInt16(clamping: libevdev_get_id_version(pointer))
        device.properties = Set(
            (0...UInt16(INPUT_PROP_MAX)).filter { libevdev_has_property(pointer, UInt32($0)) == 1 }.map(Property.init))
        for type in 1...UInt32(EV_MAX) where libevdev_has_event_type(pointer, type) == 1 {
            let codes = (0...UInt16(clamping: libevdev_event_type_get_max(type)))
            device.codes[EventType(UInt16(type))] = Set(
                codes.filter { libevdev_has_event_code(pointer, type, UInt32($0)) == 1 })
        }
        for code in device.codes[.absolute] ?? [] {
            device.axes[Axis(code)] = libevdev_get_abs_info(pointer, UInt32(code)).map(\.pointee).map {
                AxisInfo(min: $0.minimum, max: $0.maximum, fuzz: $0.fuzz, flat: $0.flat, resolution: $0.resolution)
            }
        }
        return device
    }

    /// The events that bring a reader from any state to this one.
    func state(of device: DeviceDescription) -> [InputEvent] {
        func value(_ type: EventType, _ code: UInt16) -> Int32 {
            libevdev_get_event_value(pointer, UInt32(type.code), UInt32(code))
        }
        let axes = device.axes.keys.sorted { $0.code < $1.code }
        var events = axes.filter { !$0.isPerContact && $0 != .slot }.map { InputEvent($0, value(.absolute, $0.code)) }
        // Buttons start at BTN_MISC. The keys below them are a keyboard's, and are never looked at.
        for code in (device.codes[.key] ?? []).sorted() where (0x100..<0x160).contains(code) {
            events.append(InputEvent(Key(code), isDown: value(.key, code) != 0))
        }
        let slotCount = libevdev_get_num_slots(pointer)
        guard slotCount > 0 else { return events }
        for slot in 0..<slotCount {
            events.append(InputEvent(.slot, slot))
            for axis in axes where axis.isPerContact {
                events.append(InputEvent(axis, libevdev_get_slot_value(pointer, UInt32(slot), UInt32(axis.code))))
            }
        }
        return events + [InputEvent(.slot, libevdev_get_current_slot(pointer))]
    }

    private func check(_ result: Int32) throws(SystemError) {
        if result < 0 { throw SystemError(-result) }
    }
}
