import TouchProtocol
import TouchValues

/// The file that `touchd-mqtt` is given.
package struct MQTTFile: Sendable {
    private static let keys: Keys = ["broker", "ca_file", "username", "password_file", "id", "regions"]

    package private(set) var host = ""
    package private(set) var port: UInt16 = 1883
    package private(set) var usesTLS = false
    /// The file of trusted certificates, or nil for the system's.
    package private(set) var caFile: String?
    package private(set) var username: String?
    package private(set) var passwordFile: String?
    package private(set) var id: String
    package private(set) var regions: [Glob] = []

    package var brokerName: String { "\(host.contains(":") ? "[\(host)]" : host):\(port)".printable }

    /// Whether the file gives an `id`. If not, that is the host's name.
    package private(set) var isIDStated = false

    package func publishes(_ region: String) -> Bool { regions.contains { $0.matches(region) } }

    package static func parse(
        _ bytes: [UInt8], from path: String, hostName: String, isReadable: (String) -> Bool
    ) throws(Diagnostics) -> MQTTFile {
        let folder = path.lastIndex(of: "/").map { String(path[...$0]) } ?? ""
        return try Document.read(bytes, from: path, ifEmpty: "write 'broker: mqtt://HOST'") {
            MQTTFile($0, in: folder, id: hostName, isReadable)
        }.0
    }

    /// No message repeats a value that could hold the password.
    private init(_ root: Value, in folder: String, id defaultID: String, _ isReadable: (String) -> Bool) {
        id = defaultID
        guard let entries = root.node.entries else {
            root.report("the file must be a map, such as {broker: mqtt://HOST}")
            return
        }
        if let entry = entries.first(where: {
            $0.key.lowercased().hasPrefix("password") && Spelling.folded($0.key) != "passwordfile"
        }) {
            root.document.report(
                "the password has to be in a file of its own; write 'password_file: FILE'", at: entry.mark)
            return
        }
        guard let fields = root.fields(Self.keys, of: "the file") else { return }
        func path(_ value: Value) -> String? { value.exactText().map { $0.hasPrefix("/") ? $0 : folder + $0 } }
        if fields["broker"] == nil {
            root.report("there is no 'broker'; write one such as 'broker: mqtts://HOST:8883'")
        }
        if let broker = fields["broker"] { readAddress(broker) }
        (caFile, passwordFile) = (fields["ca_file"].flatMap(path), fields["password_file"].flatMap(path))
        username = fields["username"]?.exactText()
        fields.read("id", into: &id) { $0.name() }
        isIDStated = fields["id"] != nil
        regions = fields["regions"]?.list().compactMap { $0.exactText().map(Glob.init) } ?? []
        if !usesTLS && !host.isEmpty {
            fields["ca_file"]?.report("'ca_file' needs TLS; write the 'broker' with mqtts://")
        }
        if username == nil { fields["password_file"]?.report("'password_file' needs a 'username'") }
        if let caFile, !isReadable(caFile) { fields["ca_file"]?.report("cannot read \(caFile.printable)") }
    }

    private mutating func readAddress(_ value: Value) {
        let text = value.node.text?.trimmed.lowercased() ?? ""
        guard !text.contains("@") else {
            return value.report("the 'broker' cannot hold a user or a password; write 'username' and 'password_file'")
        }
        usesTLS = text.hasPrefix("mqtts://")
        var address = Substring(text.after(usesTLS ? "mqtts://" : "mqtt://") ?? "")
        if address.hasSuffix("/") { address.removeLast() }
        let colon = address.hasSuffix("]") ? nil : address.lastIndex(of: ":")
        let name = address[..<(colon ?? address.endIndex)].filter { $0 != "[" && $0 != "]" }
        let number = colon.map { UInt16(address[$0...].dropFirst()) ?? 0 } ?? (usesTLS ? 8883 : 1883)
        guard number > 0 && !name.isEmpty && !name.contains(where: { $0 == "/" || $0.isWhitespace }) else {
            return value.report("the 'broker' must be mqtt://HOST or mqtts://HOST, with perhaps :PORT after it")
        }
        (host, port) = (name, number)
    }
}
