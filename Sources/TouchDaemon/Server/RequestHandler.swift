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
        let result = Result { () throws(Refusal) -> JSON in
            switch try request.operation.get() {
            case .subscribe(let subscription):
                (client.filter.subscription, client.hasSubscribed) = (subscription, true)
            case .status:
                return status(for: client)
            case .inspect:
                (client.isInspecting, client.hasControl) = (true, engine.configuration.givesControl(to: client.user))
                return ["layouts": engine.outlines(for: client.owner)]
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
            return [:]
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

    private func status(for client: Client) -> JSON {
        let counters = engine.counters
        let daemon: JSON = [
            "version": JSON(Release.version), "pid": JSON(ThisProcess.id), "config": JSON(reloader.path),
            "config_error": JSON(reloader.lastError), "uptime": JSON((Clock.now - startedAt).seconds),
        ]
        let clients = server.clients.map {
            ["id": JSON($0.id), "uid": $0.user.map { JSON($0) } ?? .null, "queued": JSON($0.outbox.bytes.count)] as JSON
        }
        return daemon + engine.summary + [
            "grabbed": JSON(source.grabbedDevices), "regions": engine.regionSummary(for: client.owner),
            "clients": .array(clients),
            "counters": [
                "frames": JSON(counters.frames), "overflows": JSON(counters.overflows), "ghosts": JSON(counters.ghosts),
                "coalesced": JSON(server.coalesced), "dropped_clients": JSON(server.droppedClients),
                "reloads": JSON(reloader.count),
            ],
        ]
    }
}
