import TouchSystem
import TouchValues

enum MachineToken {
    /// A few digits that tell this panel from others of its name, and stay the same from one start to the next.
    static func make(socket: String?) -> String {
        let serial = Files.text(of: "/sys/firmware/devicetree/base/serial-number")
        // Cards that were copied from one image have the same machine id.
        let facts = serial.map { [$0] } ?? [Files.text(of: "/etc/machine-id") ?? ""] + networkAddresses
        return String((facts + [socket ?? ""]).joined(separator: "\n").digest.digest.suffix(8))
    }

    /// The network addresses that are built into the hardware.
    private static var networkAddresses: [String] {
        Files.names(in: "/sys/class/net").map { "/sys/class/net/" + $0 }
            .filter {
                Files.kind(of: $0 + "/device") != nil && Files.text(of: $0 + "/addr_assign_type")?.trimmed == "0"
            }
            .compactMap { Files.text(of: $0 + "/address") }.sorted()
    }
}
