import CLibevdev
import CLinux
import Glibc
import TouchCore
import TouchSystem
import TouchValues

/// An input device that this process makes through uinput. The kernel releases its keys when it goes.
package final class VirtualDevice {
    package static let controlNode = "/dev/uinput"

    /// Whether the kernel takes the times that events are written with, which it does from Linux 6.5 on.
    static var keepsTimes: Bool { !ThisProcess.kernelVersion.lexicographicallyPrecedes([6, 5]) }

    private let uinput: Descriptor
    private let handle: OpaquePointer
    @exclusivity(unchecked) private var raw: [input_event] = []

    package convenience init(_ description: DeviceDescription, phys: String) throws(SystemError) {
        try self.init(like: Evdev(describing: description), phys: phys)
    }

    init(like model: Evdev, phys: String) throws(SystemError) {
        let uinput = try Descriptor(opening: Self.controlNode, to: .readAndWrite)
        try systemCall { touchd_set_uinput_phys(uinput.number, phys) }
        var made: OpaquePointer?
        let result = libevdev_uinput_create_from_device(model.pointer, uinput.number, &made)
        guard result == 0, let made else { throw SystemError(-result) }
        self.uinput = uinput
        handle = made
    }

    deinit { libevdev_uinput_destroy(handle) }

    /// Whether udev has set it up, so that a desktop can open it.
    var isReady: Bool {
        guard let node = libevdev_uinput_get_devnode(handle).map({ String(cString: $0) }) else { return true }
        return !Udev.isRunning || Udev().node(at: node)?.isInitialized ?? false
    }

    /// In one system call, where libevdev would make one for each event. A time of zero stands for the present.
    package func write(_ events: ArraySlice<InputEvent>) throws(SystemError) {
        if raw.count < events.count { raw = Array(repeating: input_event(), count: events.count) }
        let (number, size) = (uinput.number, events.count * MemoryLayout<input_event>.stride)
        try systemCall {
            raw.withUnsafeMutableBufferPointer { raw in
                for (index, event) in events.enumerated() {
                    raw[index] = touchd_make_event(event.time.nanoseconds, event.type.code, event.code, event.value)
                }
                return Glibc.write(number, raw.baseAddress, size)
            }
        }
    }
}
