import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// Carries out clients' requests, in turns and with the input in between, so that a flood of them holds up nobody.
final class RequestHandler {
    /// What is left to do of a request. Each step may take a turn of the loop, so that the input waits for only one.
    enum Work {
        case carryOut(Request)
        case placeRegions(Request, [RegionSpec], surface: String)
        /// A long answer did not fit beside other clients' unread replies.
        case answerAgain(Request, waitingSince: Instant)
        /// A `status` has come while the files are being read, and has to say what comes of that.
        case awaitReload(Request)
    }

    private static let timeSlice = Interval.milliseconds(2)
    /// How long an answer waits for others to read their replies, and how often it is tried meanwhile.
    private static let patience = Interval.milliseconds(2000)
    private static let retryTime = Interval.milliseconds(50)

    private let server: Server
    private let engine: Engine
    private let source: any InputSource
    private let reloader: Reloader
    private let loans: Loans
    private let state: StateFolder?
    private let startedAt = Clock.now
    private var lastServed = 0
    /// While this is set, answers that did not fit are not tried again.
    private let retry: Timer

    init(
        server: Server, engine: Engine, source: any InputSource, reloader: Reloader, loans: Loans, state: StateFolder?,
        on loop: EventLoop
    )
        throws(SystemError)
    {
        retry = try Timer(on: loop)
        retry.action = { [unowned server] in server.needsAttention = true }
        self.server = server
        self.engine = engine
        self.source = source
        self.reloader = reloader
        self.loans = loans
        self.state = state
    }

    /// Returns whether any request may still be waiting.
    func serve() -> Bool {
        let end = Clock.now + Self.timeSlice
        repeat {
            let waiting = server.clients.lazy.filter { $0.canBeServed && !self.isWaiting($0) }
            // A request that has been started comes first, so that only one at a time is in memory.
            guard
                let client = waiting.first(where: { $0.unfinished != nil && $0.id == self.lastServed })
                    ?? waiting.first(where: { $0.id > self.lastServed }) ?? waiting.first
            else { return false }
            // One client's reply must not wait for another's long request.
            if client.id != lastServed { server.flush() }
            lastServed = client.id
            client.unfinished = client.unfinished ?? client.nextRequest().map(Work.carryOut)
            while Clock.now < end, !isWaiting(client), let work = client.unfinished {
                client.unfinished = perform(work, for: client)
            }
            if client.unfinished == nil || isWaiting(client) { client.updateInterest() }
        } while Clock.now < end
        return true
    }

    private func isWaiting(_ client: Client) -> Bool {
        switch client.unfinished {
        case .answerAgain: retry.time != .never
        case .awaitReload: reloader.isReading && !client.isGone
        case .carryOut, .placeRegions, nil: false
        }
    }

    /// Returns what is left to do.
    private func perform(_ work: Work, for client: Client) -> Work? {
        do throws(Refusal) {
            switch work {
            case .carryOut(let request), .awaitReload(let request):
                return try carryOut(request, for: client, waitingSince: Clock.now)
            case .answerAgain(let request, let since): return try carryOut(request, for: client, waitingSince: since)
            case .placeRegions(let request, let regions, let name):
                let now = try authorize(client)
                let surface = try engine.surface(named: name)
                try authorize(client, toPlace: regions, on: surface)
                try engine.place(regions, on: surface, by: client.owner, user: client.user, at: now) {
                    send(request.reply(.success(nil)), to: client)
                }
            }
        } catch {
            switch work {
            case .carryOut(let request), .placeRegions(let request, _, _), .answerAgain(let request, _),
                .awaitReload(let request):
                send(request.reply(.failure(error)), to: client)
            }
        }
        return nil
    }

    /// The reply is a barrier: what the old state still has to say comes before it, and news of the new state after.
    private func carryOut(_ request: Request, for client: Client, waitingSince: Instant) throws(Refusal) -> Work? {
        func succeed() { send(request.reply(.success(nil)), to: client) }
        let operation = try request.operation.get()
        switch operation {
        case .subscribe(let regions, let types, let phases):
            client.filter.subscription = try Subscription(regions: regions, types: types, phases: phases)
            client.hasSubscribed = true
            succeed()
        case .status(let withRegions):
            if withRegions && reloader.isReading && !client.isGone { return .awaitReload(request) }
            return try answer(request, to: client, waitingSince: waitingSince) { () throws(Refusal) in
                try status(for: client, withRegions: withRegions)
            }
        case .inspect:
            let rest = try answer(request, to: client, waitingSince: waitingSince) {
                engine.inspection(for: client.owner)
            }
            if rest == nil {
                (client.isInspecting, client.hasControl) = (true, engine.configuration.givesControl(to: client.user))
            }
            return rest
        case .setEnabled, .setIdle, .setScroll, .setLocked:
            try engine.carryOut(operation, by: client.owner, at: authorize(client), reply: succeed)
            state?.save(engine, at: source.time)
            if state?.isSaving == true { server.holdReply(to: client) }
        case .borrow(let device, let isExclusive):
            guard engine.configuration.trusts(client.user) else {
                throw Refusal(
                    .forbidden,
                    "user \(client.userName.quoted) may not read a device's raw touches; use sudo, or name the user "
                        + "in the region file's 'control'")
            }
            _ = source.catchUp()
            send(request.reply(.success(try loans.lend(device, to: client, exclusively: isExclusive))), to: client)
        case .setRegions(let node, let name):
            _ = try authorize(client)
            let surface = try engine.surface(named: name)
            return .placeRegions(request, try surface.regions(in: node), surface: surface.name)
        }
        return nil
    }

    /// For answers that may be long. Making one changes nothing, so one that does not fit can be made again later.
    private func answer(
        _ request: Request, to client: Client, waitingSince: Instant, _ make: () throws(Refusal) -> any JSONObject
    ) throws(Refusal) -> Work? {
        guard !client.isGone else { return nil }
        let later = Work.answerAgain(request, waitingSince: waitingSince)
        guard retry.time == .never else { return later }
        let reply = request.reply(.success(try make()))
        guard server.makeRoom(forReplyOf: reply.count, to: client, mustFit: Clock.now - waitingSince > Self.patience)
        else {
            retry.set(after: Self.retryTime)
            return later
        }
        client.outbox.add(reply: reply)
        return nil
    }

    private func send(_ reply: [UInt8], to client: Client) {
        _ = server.makeRoom(forReplyOf: reply.count, to: client, mustFit: true)
        client.outbox.add(reply: reply)
    }

    /// Returns the time at which the change takes effect.
    private func authorize(_ client: Client) throws(Refusal) -> Instant {
        guard engine.configuration.givesControl(to: client.user) else {
            throw Refusal(.forbidden, "user \(client.userName.quoted) is not in the region file's 'control' list")
        }
        return source.catchUp()
    }

    /// Regions that lay above another user's would hear what is typed there. A client may always take its own away.
    private func authorize(_ client: Client, toPlace regions: [RegionSpec], on surface: Surface) throws(Refusal) {
        let lists = surface.lists.dropFirst().filter { $0.count > 0 }
        let isWithdrawal = regions.isEmpty && lists.contains { $0.owner == client.owner }
        guard !isWithdrawal && lists.contains(where: { $0.user != client.user }) else { return }
        guard engine.configuration.isRootOrNamed(client.user) else {
            throw Refusal(
                .forbidden,
                "another user's program has regions on surface \(surface.name.quoted); to share it, name both users "
                    + "in the region file's 'control'")
        }
    }

    private func status(of pipeline: DevicePipeline) -> Status.Device {
        var device = Status.Device()
        (device.summary, device.grab) = (pipeline.summary, pipeline.settings.grab.rawValue)
        device.lastTouch = pipeline.lastTouch.map { (server.clockTime?($0) ?? $0).seconds }
        (device.calibration, device.isBorrowed) = (pipeline.calibration?.file, pipeline.isTaken)
        device.stuck = pipeline.stuckCount(at: source.time)
        device.counters = Status.InputCounters(pipeline.counters)
        return device
    }

    private func status(for client: Client, withRegions: Bool) throws(Refusal) -> Status {
        var status = Status()
        (status.pid, status.uptime) = (Int(ThisProcess.id), (Clock.now - startedAt).seconds)
        (status.config, status.configError) = (reloader.path, reloader.problem)
        status.stateError = state?.problem
        (status.surfaces, status.grabbed) = (engine.hello.surfaces, source.grabbedDevices)
        status.devices = engine.pipelines.map(self.status(of:))
        status.regions = withRegions ? engine.regionSummaries(for: client.owner) : []
        // Regions repeat their parents' names and their aliased gestures, so the reply can be far longer than the file.
        let lengths = status.regions.lazy.map { region in
            region.gestures.reduce(region.surface.utf8.count + (region.parent?.utf8.count ?? 0)) {
                $0 + $1.name.utf8.count
            }
        }
        guard lengths.reduce(0, +) < Server.replyLimit / 2 else {
            throw Refusal(.limit, "the regions' names would make the reply longer than the limit of 64 MiB")
        }
        status.clients = server.clients.map { client in
            var summary = Status.Client()
            (summary.id, summary.user, summary.queued) = (
                client.id, client.user.map(Int.init), client.outbox.bytes.count
            )
            return summary
        }
        var counters = Status.Counters()
        counters.input = Status.InputCounters(engine.counters)
        (counters.coalesced, counters.droppedClients, counters.reloads) = (
            server.coalesced, server.droppedClients, reloader.count
        )
        status.counters = counters
        return status
    }
}

extension Status.InputCounters {
    fileprivate init(_ counters: Counters) {
        self.init()
        (frames, overflows, ghosts) = (counters.frames, counters.overflows, counters.ghosts)
    }
}
