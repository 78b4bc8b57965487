import TouchCore
import TouchSystem
import TouchValues

/// An event node, with what udev and sysfs know of it before it is opened.
package struct DeviceNode: Equatable {
    package var path: String
    /// Never the same for two devices, though their nodes may be.
    package var sysfsPath: String
    package var links: [String] = []
    package var properties: [String: String] = [:]
    /// Until then it has neither its permissions nor its properties.
    package var isInitialized = true

    /// The device's id, such as `event5`.
    package var id: String { Files.lastComponent(of: path) }
    package var name: String { attribute("name") ?? "" }

    package var isTouchpad: Bool { properties["ID_INPUT_TOUCHPAD"] == "1" }

    /// The node that this is touchd's twin of.
    package var original: String? { attribute("phys").flatMap { $0.hasPrefix("/dev/input/event") ? $0 : nil } }

    /// The `phys` of the keyboard and the pointer that `touchd exec` makes.
    package static let bindingsPhys = "touchd/bindings"

    /// Whether touchd has made it, and so must never read it.
    package var isOurs: Bool { original != nil || attribute("phys") == Self.bindingsPhys }

    /// Enough of a description to tell whether a surface wants the device, so that a keyboard is never opened.
    package var sysfsDescription: DeviceDescription {
        var device = DeviceDescription()
        device.name = name
        device.vendor = attribute("id/vendor").flatMap { UInt16($0, radix: 16) } ?? 0
        device.product = attribute("id/product").flatMap { UInt16($0, radix: 16) } ?? 0
        device.bus = attribute("id/bustype").flatMap { UInt16($0, radix: 16) } ?? 0
        device.version = attribute("id/version").flatMap { UInt16($0, radix: 16) } ?? 0
        device.udev = properties
        device.paths = [path] + links
        device.properties = Set(bits(of: "properties").map(Property.init))
        device.codes[.key] = Set(bits(of: "capabilities/key"))
        for code in bits(of: "capabilities/abs") { device.axes[Axis(code)] = AxisInfo() }
        return device
    }

    /// Whether `newer` is the same device, of which udev now says something else.
    package func isOutdated(by newer: DeviceNode) -> Bool {
        newer.sysfsPath == sysfsPath && newer.isInitialized && newer.properties != properties
    }

    /// What to do about a failure to open it.
    package func advice(on error: SystemError) -> String {
        let remedy =
            error.isPermissionDenied
            ? "; \(accessAdvice)"
            : id.hasPrefix("event") ? "" : "; name a node such as /dev/input/event0"
        return "cannot open \(path.printable): \(error)\(remedy)"
    }

    /// The ways to be allowed to open it, the narrowest first.
    package var accessAdvice: String {
        "use sudo, or allow yourself this one device until it is unplugged with 'sudo setfacl -m u:$USER:r \(path.shellPath)'; "
            + "'sudo usermod -aG input $USER' lasts, but lets you and all your programs read every keyboard"
    }

    private func attribute(_ name: String) -> String? { Files.text(of: "\(sysfsPath)/device/\(name)")?.trimmed }

    /// sysfs prints a bitmap as native words in hexadecimal, the highest first.
    private func bits(of name: String) -> [UInt16] {
        let words = (attribute(name) ?? "").split(separator: " ").reversed().map { UInt($0, radix: 16) ?? 0 }
        return (0..<words.count * UInt.bitWidth).filter {
            words[$0 / UInt.bitWidth] >> UInt($0 % UInt.bitWidth) & 1 == 1
        }
        .map(UInt16.init(clamping:))
    }
}
