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
            let reply = try arguments.ask(.status)
            try Console.write(
                arguments.has("json")
                    ? String(decoding: reply.line, as: UTF8.self) + "\n"
                    : describe(Status(json: reply.fields) ?? Status()))
        }
    }

    private static func describe(_ status: Status) -> String {
        func text(_ size: Size?) -> String { size.map { "\($0.width.brief) x \($0.height.brief)" } ?? "no size yet" }
        let (disabled, counters) = (status.regions.filter { !$0.isEnabled }.map(\.name), status.counters)
        let devices = status.devices.map {
            "\($0.device): \($0.kind) '\($0.name)' on \($0.surface), \(text($0.size))"
                + (status.grabbed.contains($0.device) ? ", grabbed" : "")
        }
        let rows: KeyValuePairs<String, [String]> = [
            "daemon": ["touchd \(status.version), pid \(status.pid), up \(status.uptime.whole) s"],
            "config": [status.config ?? "none"] + (status.configError.map { ["not in force: \($0)"] } ?? []),
            "surfaces": status.surfaces.map { "\($0.name): \(text($0.size))\($0.isIdle ? ", idle" : "")" },
            "devices": devices.isEmpty ? ["none ('touchd devices' says why)"] : devices,
            "regions": [
                "\(status.regions.count)" + (disabled.isEmpty ? "" : "; disabled: \(disabled.joined(separator: ", "))")
            ]
                + status.regions.compactMap { region in
                    region.offset.flatMap {
                        $0 == .zero ? nil : "\(region.name) is scrolled to \($0.x.brief),\($0.y.brief)"
                    }
                },
            "clients": ["\(status.clients.count), this one included"],
            "counters": [
                "frames \(counters.frames), overflows \(counters.overflows), ghosts \(counters.ghosts), "
                    + "coalesced \(counters.coalesced), dropped_clients \(counters.droppedClients), reloads \(counters.reloads)"
            ],
        ]
        return rows.map {
            Console.tint($0.key.column(10), .bold) + $0.value.map(\.printable).joined(separator: "\n" + "".column(10))
                + "\n"
        }.joined()
    }
}
