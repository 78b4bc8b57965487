import TouchProtocol
import TouchSystem
import TouchValues

extension Command {
    static var status: Command {
        Command(
            "status", "Show the daemon's devices, regions, clients and counters",
            details: """
                Overflows are times when the kernel dropped input. Ghosts are touches that were too brief or far out of
                range. Coalesced lines, and dropped clients, mean that a client reads too slowly.
                """,
            options: [.socket, .json], examples: ["touchd status --json | jq .counters": "Feed a monitoring system"]
        ) { arguments throws(CommandError) in
            let reply = try arguments.ask(["op": "status"])
            try Console.write(
                arguments.has("json")
                    ? String(decoding: reply.line, as: UTF8.self) + "\n" : describe(status: reply.fields))
        }
    }

    private static func describe(status: Node) -> String {
        func text(_ node: Node?) -> String { node?.text?.printable ?? "?" }
        func size(_ node: Node) -> String {
            node["size"].map { "\(text($0["width"])) x \(text($0["height"]))" } ?? "no size yet"
        }
        func list(_ key: String) -> [Node] { status[key]?.items ?? [] }
        let grabbed = list("grabbed").compactMap(\.string)
        let disabled = list("regions").filter { $0["enabled"]?.bool == false }.map { text($0["name"]) }
        let devices = list("devices").map {
            "\(text($0["device"])): \(text($0["kind"])) '\(text($0["name"]))' on \(text($0["surface"])), \(size($0))"
                + (grabbed.contains(text($0["device"])) ? ", grabbed" : "")
        }
        let rows: KeyValuePairs = [
            "daemon": [
                "touchd \(text(status["version"])), pid \(text(status["pid"])), up \((status["uptime"]?.number ?? 0).whole) s"
            ],
            "config": [text(status["config"])] + (status["config_error"].map { ["not in force: \(text($0))"] } ?? []),
            "surfaces": list("surfaces").map {
                "\(text($0["name"])): \(size($0))\($0["idle"]?.bool == true ? ", idle" : "")"
            },
            "devices": devices.isEmpty ? ["none ('touchd devices' says why)"] : devices,
            "regions": [
                "\(list("regions").count)" + (disabled.isEmpty ? "" : "; disabled: \(disabled.joined(separator: ", "))")
            ],
            "clients": ["\(list("clients").count), this one included"],
            "counters": [
                (status["counters"]?.entries ?? []).map { "\($0.key.printable) \(text($0.value))" }.joined(
                    separator: ", ")
            ],
        ]
        return rows.map {
            Console.tint($0.key.column(10), .bold) + $0.value.joined(separator: "\n" + "".column(10)) + "\n"
        }.joined()
    }
}
