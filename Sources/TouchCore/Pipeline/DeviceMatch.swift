import TouchValues

/// A surface's `device`: which devices it takes.
package struct DeviceMatch: Equatable, Sendable {
    package var kind: DeviceKind?
    package var name: Glob?
    package var path: Glob?
    package var vendor: UInt16?
    package var product: UInt16?

    package init(kind: DeviceKind? = nil) { self.kind = kind }

    /// Naming a device takes it whatever udev calls it.
    var namesDevice: Bool { name != nil || path != nil || vendor != nil || product != nil }

    func takes(_ device: DeviceDescription, isChosen: Bool) -> Bool {
        guard device.contactProtocol != nil, namesDevice || isChosen || device.udevKind != nil else { return false }
        let places = device.paths + [device.port].compactMap { $0 }
        return kind ?? device.kind == device.kind && vendor ?? device.vendor == device.vendor
            && product ?? device.product == device.product
            && name.map { $0.matches(device.name) || $0.matches(device.name.trimmed) } ?? true
            && path.map { places.contains(where: $0.matches) } ?? true
    }
}

extension DeviceDescription {
    /// A `device:` line for the region file that picks this device.
    package func matchSnippet(byPort: Bool) -> String {
        func quoted(_ text: String) -> String {
            let escaped = Glob.escaping(text).replacing { scalar in
                scalar == "\"" || scalar == "\\"
                    ? "\\\(scalar)" : scalar.isControl ? "\\u" + scalar.value.hex(width: 4) : nil
            }
            return "\"\(escaped)\""
        }
        let place = byPort ? port ?? paths.first : nil
        return "device: {name: \(quoted(name))\(place.map { ", path: \(quoted($0))" } ?? "")}"
    }
}
