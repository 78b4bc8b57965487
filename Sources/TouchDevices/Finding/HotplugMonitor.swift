import CLibudev
import Glibc
import TouchSystem

/// Calls back when input devices have come, gone or changed, with the sysfs paths of those that udev has just dealt
/// with. They are nil if messages were lost.
package final class HotplugMonitor {
    private let udev: Udev
    private let monitor: OpaquePointer
    private var watch: EventLoop.Watch?

    package init(_ udev: Udev, on loop: EventLoop, _ action: @escaping (Set<String>?) -> Void) throws(SystemError) {
        guard let monitor = udev_monitor_new_from_netlink(udev.context, "udev") else { throw SystemError() }
        self.udev = udev
        self.monitor = monitor
        udev_monitor_filter_add_match_subsystem_devtype(monitor, "input", nil)
        let result = udev_monitor_enable_receiving(monitor)
        guard result >= 0 else { throw SystemError(-result) }
        let descriptor = Descriptor(try systemCall { fcntl(udev_monitor_get_fd(monitor), F_DUPFD_CLOEXEC, 0) })
        watch = try loop.watch(descriptor) { _ in
            var paths: Set<String> = []
            while let device = udev_monitor_receive_device(monitor) {
                if let path = udev_device_get_syspath(device) { paths.insert(String(cString: path)) }
                udev_device_unref(device)
            }
            action(errno == ENOBUFS ? nil : paths)
        }
    }

    deinit { udev_monitor_unref(monitor) }
}
