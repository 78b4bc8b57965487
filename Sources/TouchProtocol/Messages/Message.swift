/// A line from the daemon.
package struct Message {
    package let line: [UInt8]
    package let fields: Node

    package init?(line: [UInt8]) {
        guard let fields = try? JSONParser.parse(line) else { return nil }
        (self.line, self.fields) = (line, fields)
    }

    package var type: String { fields["type"]?.string ?? "" }
    /// Why a request was refused, if this is the reply that says so.
    package var refusal: String? {
        fields["ok"]?.bool == false ? fields["error"]?["message"]?.string ?? "refused" : nil
    }
}
