import CLibudev
import Glibc
import TouchCore
import TouchSystem

/// Finds event nodes through libudev.
package final class Udev {
    /// The properties that touchd uses, and that a recording therefore keeps.
    private static let wanted = [
        "ID_INPUT_TOUCHSCREEN", "ID_INPUT_TOUCHPAD", DeviceDescription.portProperty,
        DeviceDescription.calibrationProperty,
    ]

    /// In a container it often is not, and then nothing is classified and no hotplug is reported.
    package static var isRunning: Bool {
        Files.kind(of: "/run/udev/control") != nil || Files.kind(of: "/run/udev/data") != nil
    }

    let context = udev_new()

    package init() {}

    deinit { udev_unref(context) }

    /// The event nodes, in the order of their numbers.
    package func nodes() -> [DeviceNode] {
        guard let scan = udev_enumerate_new(context) else { return [] }
        defer { udev_enumerate_unref(scan) }
        udev_enumerate_add_match_subsystem(scan, "input")
        udev_enumerate_add_match_sysname(scan, "event*")
        udev_enumerate_scan_devices(scan)
        return Self.names(from: udev_enumerate_get_list_entry(scan))
            .compactMap { Self.node(consuming: udev_device_new_from_syspath(context, $0)) }
            .sorted { ($0.path.count, $0.path) < ($1.path.count, $1.path) }
    }

    /// The device behind a node, or a link to one. Without sysfs, all that is known of it is the path.
    package func node(at path: String) -> DeviceNode? {
        var status = stat()
        guard stat(path, &status) == 0, let resolved = Files.resolve(path) else { return nil }
        let isDevice = status.st_mode & S_IFMT == S_IFCHR
        let known =
            isDevice
            ? Self.node(consuming: udev_device_new_from_devnum(context, CChar(UInt8(ascii: "c")), status.st_rdev)) : nil
        var node = known ?? DeviceNode(path: resolved, sysfsPath: "\(resolved)#\(status.st_ino)")
        node.path = resolved
        if path != resolved && !node.links.contains(path) { node.links.append(path) }
        return node
    }

    /// One that a `DeviceNode` does not keep.
    package func property(_ name: String, of node: DeviceNode) -> String? {
        guard let device = udev_device_new_from_syspath(context, node.sysfsPath) else { return nil }
        defer { udev_device_unref(device) }
        return udev_device_get_property_value(device, name).map { String(cString: $0) }
    }

    private static func node(consuming device: OpaquePointer?) -> DeviceNode? {
        guard let device else { return nil }
        defer { udev_device_unref(device) }
        guard let path = udev_device_get_devnode(device), let sysfsPath = udev_device_get_syspath(device) else {
            return nil
        }
        var node = DeviceNode(path: String(cString: path), sysfsPath: String(cString: sysfsPath))
        node.links = names(from: udev_device_get_devlinks_list_entry(device)).sorted()
        node.isInitialized = udev_device_get_is_initialized(device) == 1 || !isRunning
        for key in wanted {
            node.properties[key] = udev_device_get_property_value(device, key).map { String(cString: $0) }
        }
        return node
    }

    private static func names(from list: OpaquePointer?) -> [String] {
        guard let list else { return [] }
        return sequence(first: list, next: udev_list_entry_get_next).compactMap {
            udev_list_entry_get_name($0).map { String(cString: $0) }
        }
    }
}
