import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// The answers that may be long. Making one changes nothing, so one that does not fit can be made again later.
extension Server {
    enum Question {
        case status(withRegions: Bool)
        case inspection
        case layout(surface: String?)
    }

    /// Whether the answer has to wait for the files that are being read, to say what comes of them.
    func awaitsReload(_ question: Question) -> Bool {
        if case .status(withRegions: true) = question { host?.isReloading == true } else { false }
    }

    func answer(_ question: Question, for client: Client) throws(Refusal) -> (any JSONObject, regionCount: Int) {
        switch question {
        case .status(let withRegions):
            let status = try status(for: client, withRegions: withRegions)
            return (status, status.regions.count)
        case .inspection:
            let inspection = engine.inspection(for: client.owner, at: source.time)
            return (inspection, inspection.layouts.reduce(0) { $0 + $1.areas.count })
        case .layout(let name):
            let layout = engine.layout(of: try surface(named: name), for: client.owner, at: source.time)
            try requireRoom(for: layout.regions.lazy.map(\.common))
            return (layout, layout.regions.count)
        }
    }

    /// Refuses regions that would make too long a reply. They repeat their parents' names and their aliased gestures, so
    /// that can be far longer than the file.
    private func requireRoom(for regions: some Sequence<Status.Region>) throws(Refusal) {
        let lengths = regions.lazy.map { region in
            region.gestures.reduce(region.surface.utf8.count + (region.parent?.utf8.count ?? 0)) {
                $0 + $1.name.utf8.count
            }
        }
        guard lengths.reduce(0, +) < Server.replyLimit / 2 else {
            throw Refusal(.limit, "the regions' names would make the reply longer than the limit of 64 MiB")
        }
    }

    private func status(of pipeline: DevicePipeline) -> Status.Device {
        var device = Status.Device()
        (device.summary, device.grab) = (pipeline.summary, pipeline.settings.grab.rawValue)
        device.lastTouch = pipeline.lastTouch.map { (clients.clockTime?($0) ?? $0).seconds }
        (device.calibration, device.isBorrowed) = (pipeline.calibration?.file, pipeline.isTaken)
        device.stuck = pipeline.stuckCount(at: source.time)
        device.counters = Status.InputCounters(pipeline.counters)
        return device
    }

    private func status(for client: Client, withRegions: Bool) throws(Refusal) -> Status {
        var status = Status()
        (status.pid, status.uptime) = (Int(ThisProcess.id), (Clock.now - startedAt).seconds)
        status.surfaces = engine.hello.surfaces
        for (index, surface) in engine.surfaces.enumerated() { status.surfaces[index].misses = surface.landings.misses }
        status.grabbed = source.grabbedDevices
        status.devices = engine.pipelines.map(self.status(of:))
        status.regions = withRegions ? engine.regionSummaries(for: client.owner, at: source.time) : []
        try requireRoom(for: status.regions)
        status.clients = clients.all.map { client in
            var summary = Status.Client()
            (summary.id, summary.user, summary.queued) = (
                client.id, client.user.map(Int.init), client.outbox.bytes.count
            )
            return summary
        }
        status.counters.input = Status.InputCounters(engine.counters)
        status.counters.coalesced = clients.coalesced
        status.counters.droppedClients = clients.droppedCount
        host?.describeFiles(in: &status)
        return status
    }
}

extension Status.InputCounters {
    fileprivate init(_ counters: Counters) {
        self.init()
        (frames, overflows, ghosts) = (counters.frames, counters.overflows, counters.ghosts)
    }
}
