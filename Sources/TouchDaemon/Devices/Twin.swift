import CLibevdev
import CLinux
import Glibc
import TouchCore
import TouchSystem
import TouchValues

/// A uinput copy of a device, through which the desktop gets the touches that touchd passes on.
///
/// It has the device's name and ids, so that settings and quirks keyed on them apply. Its `phys` is the device's node:
/// by that touchd knows to leave it alone, and the udev rule finds the calibration to copy.
package final class Twin {
    package static let controlNode = "/dev/uinput"

    package private(set) var lastWrite: Instant?

    private let uinput: Descriptor
    private let handle: OpaquePointer
    private var raw: [input_event] = []

    package init(of device: EventDevice) throws(SystemError) {
        let uinput = try Descriptor(opening: Self.controlNode, to: .readAndWrite)
        try systemCall { touchd_set_uinput_phys(uinput.number, device.node.path) }
        // Not a fresh description: asking for a descriptor's keys takes the key events out of its queue.
        let model = device.handle
        // The kernel has already filtered these values once.
        for axis in device.description.axes.keys { libevdev_set_abs_fuzz(model.pointer, UInt32(axis.code), 0) }
        // Nobody would answer the kernel's requests for force feedback.
        libevdev_disable_event_type(model.pointer, UInt32(EV_FF))
        if libevdev_get_abs_maximum(model.pointer, UInt32(ABS_MT_SLOT)) > DeviceDescription.lastVirtualSlot {
            libevdev_set_abs_maximum(model.pointer, UInt32(ABS_MT_SLOT), DeviceDescription.lastVirtualSlot)
        }
        var made: OpaquePointer?
        let result = libevdev_uinput_create_from_device(model.pointer, uinput.number, &made)
        guard result == 0, let made else { throw SystemError(-result) }
        self.uinput = uinput
        handle = made
    }

    deinit { libevdev_uinput_destroy(handle) }

    /// Whether udev has set it up, so that a desktop can open it.
    package var isReady: Bool {
        guard let node = libevdev_uinput_get_devnode(handle).map({ String(cString: $0) }) else { return true }
        return !Udev.isRunning || Udev().node(at: node)?.isInitialized ?? false
    }

    /// In one system call, where libevdev would make one for each event.
    package func write(_ events: [InputEvent]) throws(SystemError) {
        raw.removeAll(keepingCapacity: true)
        for event in events {
            var next = input_event()
            (next.type, next.code, next.value) = (event.type.code, event.code, event.value)
            raw.append(next)
        }
        try systemCall { raw.withUnsafeBytes { Glibc.write(uinput.number, $0.baseAddress, $0.count) } }
        lastWrite = Clock.now
    }
}
