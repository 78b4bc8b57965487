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

    /// Takes what an answer needs from the engine. The rest of the work needs nothing of the server's.
    func answer(_ question: Question, for client: Client) throws(Refusal) -> Answer {
        switch question {
        case .status(let withRegions):
            return .status(
                status(for: client), withRegions ? engine.snapshots(for: client.owner, at: source.time) : [])
        case .inspection: return .inspection(engine.inspection(for: client.owner, at: source.time))
        case .layout(let name):
            return .layout(
                engine.snapshot(of: try surface(named: name), at: source.time) { $0.drawingOrder(for: client.owner) })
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

    private func status(for client: Client) -> Status {
        var status = Status()
        (status.pid, status.uptime) = (Int(ThisProcess.id), (Clock.now - startedAt).seconds)
        status.surfaces = engine.hello.surfaces
        for (index, surface) in engine.surfaces.enumerated() { status.surfaces[index].misses = surface.landings.misses }
        status.grabbed = source.grabbedDevices
        status.devices = engine.pipelines.map(self.status(of:))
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
