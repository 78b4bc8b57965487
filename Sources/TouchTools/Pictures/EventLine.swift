import TouchProtocol
import TouchValues

/// A line from the socket, for people.
enum EventLine {
    static func describe(_ event: JSON, inColor usesColor: Bool) -> String {
        func text(_ key: String, of node: JSON? = event) -> String { node?[key]?.text?.printable ?? "?" }
        func pair(_ node: JSON?) -> String {
            node?.entries?.map { ($0.value.number ?? 0).brief }.joined(separator: ",") ?? "?"
        }
        func device(_ node: JSON) -> String {
            "\(text("device", of: node)) (\(text("kind", of: node)) '\(text("name", of: node))') on \(text("surface", of: node))"
        }
        let seconds = event["time"]?.number.map { "\(Int64(min(max($0, 0), 1e15) * 1000))".padded(to: 4, with: "0") }
        let time = Ink.faint.apply(
            to: (seconds.map { "\($0.dropLast(3)).\($0.suffix(3))" } ?? "").padded(to: 9, with: " "), if: usesColor)

        guard event["gesture"] != nil else {
            let details =
                switch event["type"]?.string {
                case "hello":
                    "touchd \(text("version")), "
                        + (event["devices"]?.items.flatMap { $0.isEmpty ? nil : $0.map(device).listed(with: "and") }
                            ?? "no device yet")
                case "device_added", "device_removed": device(event)
                case "scrolled": "\(text("region")) to \(pair(event["offset"]))"
                case "value_changed": "\(text("region")) to \(text("value"))"
                case "error":
                    (event["file"] == nil ? "" : "\(text("file")):\(text("line")):\(text("column")): ")
                        + text("message")
                default: event["surface"] == nil ? "" : text("surface")
                }
            return "\(time)  \(Ink.cyan.apply(to: text("type"), if: usesColor))\(details.isEmpty ? "" : "  " + details)"
        }

        var details = ["at \(pair(event["location"]))"]
        for key in ["fingers", "count"] where event[key]?.integer ?? 1 != 1 { details.append("\(key) \(text(key))") }
        if event["direction"] != nil { details.append(text("direction")) }
        if event["translation"] != nil { details.append("by \(pair(event["translation"]))") }
        for key in ["scale", "angle", "steps"] {
            if let value = event[key]?.number { details.append("\(key) \(value.brief)") }
        }
        if event["value"] != nil { details.append("value \(text("value"))") }
        if event["repeats"]?.integer ?? 0 > 0 { details.append("repeats \(text("repeats"))") }
        if event["offset"] != nil { details.append("offset \(pair(event["offset"]))") }
        if event["inside"]?.bool == false { details.append("outside") }
        if event["reason"] != nil { details.append("(\(text("reason")))") }
        let ink = ["ended": Ink.green, "cancelled": .yellow, "changed": .faint][text("phase")] ?? .plain
        let region = Ink.bold.apply(to: text("region").column(12), if: usesColor)
        return
            "\(time)  \(region) \(text("gesture").column(10)) \(ink.apply(to: text("phase").column(9), if: usesColor)) "
            + details.joined(separator: "  ")
    }
}
