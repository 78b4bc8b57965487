import CLibevdev
import CLinux
import Glibc
import TouchCore
import TouchSystem

/// An input device that this process makes through uinput. The kernel releases its keys when it goes.
package final class VirtualDevice {
    package static let controlNode = "/dev/uinput"

    /// Whether the kernel takes the times that events are written with, which it does from Linux 6.5 on.
    static var keepsTimes: Bool { !ThisProcess.kernelVersion.lexicographicallyPrecedes([6, 5]) }

    let uinput: Descriptor
    /// Nil for a device that lasts as long as any process has its descriptor.
    private var handle: OpaquePointer?
    private let records = EventRecords()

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

    /// One that an earlier process has made.
    init(inherited uinput: Descriptor) { self.uinput = uinput }

    deinit { if let handle { libevdev_uinput_destroy(handle) } }

    /// For a process that is about to exit: the device stays for as long as systemd has its descriptor.
    func leave() { handle = nil }

    /// Whether udev has set it up, so that a desktop can open it.
    var isReady: Bool {
        guard let node = handle.flatMap(libevdev_uinput_get_devnode).map({ String(cString: $0) }) else { return true }
        return !Udev.isRunning || Udev().node(at: node)?.isInitialized ?? false
    }

    /// In one system call, where libevdev would make one for each event. A time of zero stands for the present.
    package func write(_ events: ArraySlice<InputEvent>) throws(SystemError) { try records.write(events, to: uinput) }
}
