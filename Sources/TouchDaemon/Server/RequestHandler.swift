import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// Carries out clients' requests, in turns and with the input in between, so that a flood of them holds up nobody.
final class RequestHandler {
    private static let timeSlice = Interval.milliseconds(2)

    private let server: Server
    private let engine: Engine
    private let source: any InputSource
    private let reloader: Reloader
    private let startedAt = Clock.now
    private var lastServed = 0

    init(server: Server, engine: Engine, source: any InputSource, reloader: Reloader) {
        self.server = server
        self.engine = engine
        self.source = source
        self.reloader = reloader
    }

    /// Returns whether any request may still be waiting.
    func serve() -> Bool {
        let end = Clock.now + Self.timeSlice
        repeat {
            let waiting = server.clients.lazy.filter(\.canBeServed)
            guard let client = waiting.first(where: { $0.id > self.lastServed }) ?? waiting.first else { return false }
            lastServed = client.id
            if let request = client.nextRequest() { answer(request, from: client) }
        } while Clock.now < end
        return true
    }

    /// The reply is a barrier: what the old state still has to say comes before it, and news of the new state after.
    private func answer(_ request: Request, from client: Client) {
        var announce = {}
        let result = Result { () throws(Refusal) -> (any JSONObject)? in
            switch try request.operation.get() {
            case .subscribe(let regions, let types, let phases):
                let subscription = try Subscription(regions: regions, types: types, phases: phases)
                (client.filter.subscription, client.hasSubscribed) = (subscription, true)
            case .status:
                return status(for: client)
            case .inspect:
                (client.isInspecting, client.hasControl) = (true, engine.configuration.givesControl(to: client.user))
                return engine.inspection(for: client.owner)
            case .setEnabled(let enable, let disable, let reset):
                let now = try authorize(client)
                try change { () throws(ChangeError) in
                    try engine.setEnabled(enable: enable, disable: disable, reset: reset, by: client.owner, at: now)
                }
                announce = { self.server.send(.regionsChanged, at: now) }
            case .setIdle(let isIdle, let name):
                let (now, surfaces) = (try authorize(client), try surfaces(named: name))
                announce = { for surface in surfaces { surface.setIdle(isIdle, at: now) } }
            case .setRegions(let node, let name):
                let now = try authorize(client)
                guard let surface = try surfaces(named: name).first else {
                    throw Refusal(.unknownSurface, "there is no surface")
                }
                let regions = try Self.regions(in: node, for: surface)
                try change { () throws(ChangeError) in
                    try engine.setRegions(regions, on: surface, by: client.owner, at: now)
                }
            }
            return nil
        }
        client.outbox.add(reply: request.reply(result))
        announce()
    }

    private func surfaces(named name: String?) throws(Refusal) -> [Surface] {
        try change { () throws(ChangeError) in try engine.surfaces(named: name) }
    }

    private static func regions(in node: Node, for surface: Surface) throws(Refusal) -> [RegionSpec] {
        do { return try RegionFile.parse(regions: node, for: surface.spec) } catch {
            let errors = error.all.filter { $0.severity == .error }.prefix(20)
            throw Refusal(
                .invalidRegions, errors.map { "column \($0.mark.column): \($0.message)" }.joined(separator: "\n"))
        }
    }

    private func change<Result>(_ work: () throws(ChangeError) -> Result) throws(Refusal) -> Result {
        do { return try work() } catch {
            let code: Refusal.Code =
                switch error.cause {
                case .contradiction: .badRequest
                case .unknownRegion: .unknownRegion
                case .unknownSurface: .unknownSurface
                case .limit: .limit
                }
            throw Refusal(code, error.message)
        }
    }

    /// Returns the time at which the change takes effect.
    private func authorize(_ client: Client) throws(Refusal) -> Instant {
        guard engine.configuration.givesControl(to: client.user) else {
            let name = client.user.map(Accounts.name(ofUser:)) ?? "unknown"
            throw Refusal(.forbidden, "user \(name.quoted) is not in the region file's 'control' list")
        }
        return source.catchUp()
    }

    private func status(for client: Client) -> Status {
        var status = Status()
        (status.pid, status.uptime) = (Int(ThisProcess.id), (Clock.now - startedAt).seconds)
        (status.config, status.configError) = (reloader.path, reloader.lastError)
        let (hello, input) = (engine.hello, engine.counters)
        (status.surfaces, status.devices, status.grabbed) = (hello.surfaces, hello.devices, source.grabbedDevices)
        status.regions = engine.regionSummaries(for: client.owner)
        status.clients = server.clients.map { client in
            var summary = Status.Client()
            (summary.id, summary.user, summary.queued) = (
                client.id, client.user.map(Int.init), client.outbox.bytes.count
            )
            return summary
        }
        var counters = Status.Counters()
        (counters.frames, counters.overflows, counters.ghosts) = (input.frames, input.overflows, input.ghosts)
        (counters.coalesced, counters.droppedClients, counters.reloads) = (
            server.coalesced, server.droppedClients, reloader.count
        )
        status.counters = counters
        return status
    }
}
