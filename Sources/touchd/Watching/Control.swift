import ClientSocket
import Commands
import LinuxIO
import TouchJSON
import TouchText

/// The commands that send one request.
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
            let reply = try ask(["op": "status"], at: arguments["socket"])
            try Console.write(
                arguments.has("json")
                    ? String(decoding: reply.line, as: UTF8.self) + "\n" : describe(status: reply.fields))
        }
    }

    static var enable: Command {
        Command(
            "enable", "Switch regions on", operands: ["[REGION...]"],
            details:
                "All of it happens at once, or none of it. The change lasts until the daemon stops, or the file says otherwise.",
            options: [
                .socket,
                Option("disable", "REGION", "Switch this one off in the same step; may be repeated", repeats: true),
                Option("reset", nil, "First put every region back as the file has it"),
            ],
            examples: [
                "touchd enable settings --disable home": "Turn a page", "touchd enable --reset": "Undo all switching",
            ]
        ) { arguments throws(CommandError) in
            guard !arguments.operands.isEmpty || arguments.has("reset") else {
                throw .usage("name a region, or give --reset")
            }
            let names: JSON = ["enable": JSON(arguments.operands), "disable": JSON(arguments.all("disable"))]
            _ = try ask(["op": "set_enabled", "reset": .bool(arguments.has("reset"))] + names, at: arguments["socket"])
        }
    }

    static var disable: Command {
        Command(
            "disable", "Switch regions off", operands: ["REGION..."],
            details:
                "Their children go with them, and their gestures under way are cancelled. 'touchd enable' undoes it.",
            options: [.socket], examples: ["touchd disable keypad": "Ignore the keypad while the screen is cleaned"]
        ) { arguments throws(CommandError) in
            _ = try ask(["op": "set_enabled", "disable": JSON(arguments.operands)], at: arguments["socket"])
        }
    }

    static func ask(_ request: JSON, at socket: String?) throws(CommandError) -> Connection.Message {
        try orFail { () throws(Failure) in try Connection(to: socket).ask(request) }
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
