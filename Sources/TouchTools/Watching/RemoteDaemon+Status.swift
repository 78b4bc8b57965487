import TouchProtocol
import TouchSystem
import TouchValues

/// `touchd status`
extension RemoteDaemon {
    package func printStatus(asJSON: Bool, checking: Bool) throws(CommandError) {
        let reply = try ask(.status(withRegions: asJSON || !checking))
        let status = Status(json: reply.fields) ?? Status()
        if asJSON {
            try Console.write(String(decoding: reply.line, as: UTF8.self) + "\n")
        } else if !checking {
            try Console.write(describe(status))
        } else if status.problems.isEmpty {
            try Console.write(
                "ok: \(status.devices.count.counting("device")) on \(status.surfaces.count.counting("surface"))\n")
        }
        if checking && !status.problems.isEmpty {
            throw .failure(status.problems.joined(separator: "; "))
        }
    }

    private func text(_ size: Size?) -> String {
        size.map { "\($0.width.brief) x \($0.height.brief)" } ?? "no size yet"
    }

    private func describe(_ surface: SurfaceSummary) -> String {
        let states = [(surface.isDim, ", dim"), (surface.isIdle, ", idle"), (surface.isLocked, ", locked")]
        return "\(surface.name): \(text(surface.size))" + states.filter(\.0).map(\.1).joined()
            + (surface.misses ?? 0 > 0 ? ", \((surface.misses ?? 0).counting("landing")) on nothing" : "")
    }

    private func describe(_ device: Status.Device, isGrabbed: Bool) -> String {
        let summary = device.summary
        var parts = ["\(summary.device): \(summary.kind) '\(summary.name)' on \(summary.surface)", text(summary.size)]
        if isGrabbed { parts.append("grabbed") }
        if device.isBorrowed { parts.append("borrowed") }
        if device.stuck > 0 { parts.append(device.stuck.counting("stuck contact")) }
        if let file = device.calibration { parts.append("calibrated by \(file)") }
        if let time = device.lastTouch { parts.append("last touched \((Clock.now.seconds - time).whole) s ago") }
        return parts.joined(separator: ", ")
    }

    /// What there is to say of a region, if anything.
    private func describe(_ region: Status.Region) -> String? {
        var parts: [String] = []
        if let offset = region.offset, offset != .zero {
            parts.append("is scrolled to \(offset.x.brief),\(offset.y.brief)")
        }
        if let value = region.value { parts.append("is at \(value.precise)") }
        if let hits = region.hits, let near = region.nearMisses, hits + near > 0 {
            parts.append("has had \(hits.counting("hit")) and \(near) near \(near == 1 ? "miss" : "misses")")
        }
        return parts.isEmpty ? nil : "\(region.name) \(parts.joined(separator: ", and "))"
    }

    private func describe(_ status: Status) -> String {
        let (disabled, counters) = (status.regions.filter { !$0.isEnabled }.map(\.name), status.counters)
        let devices = status.devices.map { describe($0, isGrabbed: status.grabbed.contains($0.summary.device)) }
        let rows: KeyValuePairs<String, [String]> = [
            "daemon": ["touchd \(status.version), pid \(status.pid), up \(status.uptime.whole) s"],
            "config": [status.config ?? "none"] + (status.configError.map { ["not in force: \($0)"] } ?? [])
                + (status.stateError.map { [$0] } ?? []),
            "surfaces": status.surfaces.map(describe),
            "devices": devices.isEmpty ? ["none ('touchd devices' says why)"] : devices,
            "regions": [
                "\(status.regions.count)" + (disabled.isEmpty ? "" : "; disabled: \(disabled.joined(separator: ", "))")
            ]
                + status.regions.compactMap(describe),
            "clients": ["\(status.clients.count), this one included"],
            "counters": [
                "frames \(counters.input.frames), overflows \(counters.input.overflows), ghosts \(counters.input.ghosts), "
                    + "coalesced \(counters.coalesced), dropped_clients \(counters.droppedClients), reloads \(counters.reloads)"
            ],
        ]
        return rows.map {
            Console.tint($0.key.column(10), .bold) + $0.value.map(\.printable).joined(separator: "\n" + "".column(10))
                + "\n"
        }.joined()
    }
}
