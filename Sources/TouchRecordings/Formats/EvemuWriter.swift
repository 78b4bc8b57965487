import TouchCore
import TouchValues

/// Writes evemu 1.3. What that format has no place for goes into comments, which evemu's own tools skip.
package enum EvemuWriter {
    /// The length in bytes of the bitmap of each event type, as evemu writes it.
    private static let bitmapSizes: [(type: UInt16, bytes: Int)] = [
        (1, 96), (2, 8), (3, 8), (4, 8), (5, 8), (0x11, 8), (0x12, 8), (0x14, 8), (0x15, 16),
    ]

    package static func header(for device: DeviceDescription) -> String {
        var lines = ["# EVEMU 1.3"]
        lines += device.udev.sorted { $0.key < $1.key }.map { "# touchd udev: \($0.key)=\($0.value)".printable }
        lines += device.paths.map { "# touchd path: \($0.printable)" }
        lines += device.initialState.map { "# touchd state: \(fields(of: $0))" }
        lines.append("N: \(device.name.printable)")
        lines.append(
            "I: "
                + [device.bus, device.vendor, device.product, device.version].map { $0.hex(width: 4) }.joined(
                    separator: " "))
        lines += bitmap("P:", of: Set(device.properties.map(\.code)), bytes: 8)
        lines += bitmap("B: 00", of: [0, 1, 3], bytes: 8)
        for (type, bytes) in bitmapSizes {
            let codes =
                type == EventType.absolute.code ? Set(device.axes.keys.map(\.code)) : device.codes[EventType(type)]
            lines += bitmap("B: \(type.hex(width: 2))", of: codes ?? [], bytes: bytes)
        }
        for (axis, info) in device.axes.sorted(by: { $0.key.code < $1.key.code }) {
            lines.append(
                "A: \(axis.code.hex(width: 2)) \(info.min) \(info.max) \(info.fuzz) \(info.flat) \(info.resolution)")
        }
        return lines.joined(separator: "\n") + "\n"
    }

    package static func line(for event: InputEvent) -> String {
        let (seconds, microseconds) = (event.time.nanoseconds / 1000).quotientAndRemainder(dividingBy: 1_000_000)
        return "E: \(seconds).\(String(microseconds).padded(to: 6, with: "0")) \(fields(of: event))\n"
    }

    private static func fields(of event: InputEvent) -> String {
        "\(event.type.code.hex(width: 4)) \(event.code.hex(width: 4)) \(event.value)"
    }

    private static func bitmap(_ prefix: String, of codes: Set<UInt16>, bytes: Int) -> [String] {
        stride(from: 0, to: bytes, by: 8).map { start in
            (start..<start + 8).reduce(prefix) { line, byte in
                line + " "
                    + (0..<8).reduce(0) { $0 | (codes.contains(UInt16(byte * 8 + $1)) ? 1 << $1 : 0) }.hex(width: 2)
            }
        }
    }
}
