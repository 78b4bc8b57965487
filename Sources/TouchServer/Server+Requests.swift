import TouchCore
import TouchProtocol
import TouchValues

/// What each request does. A reply is a barrier: what the old state still has to say comes before it, and news of the new
/// state after.
extension Server {
    /// What is left to do of a request. Each step may take a turn of the loop, so that the input waits for only one.
    enum Step {
        case carryOut(Request)
        /// The second half of a `set_regions`, whose regions have been read.
        case place(Request, [RegionSpec], surface: String)
        case answer(Request, Question)

        var request: Request {
            switch self {
            case .carryOut(let request), .place(let request, _, _), .answer(let request, _): request
            }
        }
    }

    /// Returns the next step. `hasRoom` says whether a long answer of this many bytes can be queued now.
    func take(_ step: Step, for client: Client, hasRoom: (Int) -> Bool) -> Step? {
        do throws(Refusal) {
            switch step {
            case .carryOut(let request): return try carryOut(request, for: client)
            case .place(let request, let regions, let surface): try place(regions, on: surface, for: client, request)
            case .answer(let request, let question):
                let reply = request.reply(.success(try answer(question, for: client)))
                guard hasRoom(reply.count) else { return step }
                client.outbox.add(reply: reply)
                if case .inspection = question { client.isInspecting = true }
            }
        } catch {
            client.outbox.add(reply: step.request.reply(.failure(error)))
        }
        return nil
    }

    private func carryOut(_ request: Request, for client: Client) throws(Refusal) -> Step? {
        func reply() { client.outbox.add(reply: request.reply(.success(nil))) }
        /// Makes a change that outlasts a restart, and has it saved.
        func change(_ change: (Instant) throws(ChangeError) -> Void) throws(Refusal) {
            try engine.configuration.requireControl(of: client)
            try refusing { () throws(ChangeError) in try change(source.catchUp()) }
            client.isHeld = host?.saveState() == true
        }
        switch try request.operation.get() {
        case .subscribe(let regions, let types, let phases):
            client.filter.subscription = try Subscription(regions: regions, types: types, phases: phases)
            client.hasSubscribed = true
            reply()
        case .status(let withRegions): return .answer(request, .status(withRegions: withRegions))
        case .inspect:
            client.hasControl = engine.configuration.givesControl(to: client.user)
            return .answer(request, .inspection)
        case .borrow(let device, let isExclusive):
            try engine.configuration.requireTrust(in: client, to: "read a device's raw touches")
            client.outbox.add(
                reply: request.reply(.success(try loans.lend(device, to: client, exclusively: isExclusive))))
        case .setEnabled(let enable, let disable, let reset):
            try change { time throws(ChangeError) in
                try engine.setEnabled(enable: enable, disable: disable, reset: reset, by: client.owner, at: time)
                reply()
                clients.send(.regionsChanged, at: time)
            }
        case .setIdle(let isIdle, let name):
            try change { time throws(ChangeError) in
                let surfaces = try engine.surfaces(named: name)
                reply()
                for surface in surfaces { surface.setIdle(isIdle, at: time) }
            }
        case .setLocked(let isLocked, let name, let seconds):
            try change { time throws(ChangeError) in
                let end = seconds.map { time + Interval(seconds: $0) } ?? .never
                engine.lock(try engine.surfaces(named: name), until: isLocked ? end : nil, at: time, reply: reply)
            }
        case .setScroll(let region, let offset, let isAnimated):
            try change { time throws(ChangeError) in
                let news = try engine.setScroll(
                    ofRegion: region, to: offset - .zero, animated: isAnimated, by: client.owner, at: time)
                reply()
                if let news { clients.send(news, at: time) }
            }
        case .setValue(let region, let value):
            try change { time throws(ChangeError) in
                let news = try engine.setValue(ofRegion: region, to: value, by: client.owner, at: time)
                reply()
                if let news { clients.send(news, at: time) }
            }
        case .setRegions(let json, let name):
            try engine.configuration.requireControl(of: client)
            let surface = try surface(named: name)
            return .place(request, try surface.regions(in: json), surface: surface.name)
        }
        return nil
    }

    private func place(_ regions: [RegionSpec], on name: String, for client: Client, _ request: Request) throws(Refusal)
    {
        let (time, surface) = (source.catchUp(), try surface(named: name))
        try engine.configuration.requireRight(of: client, toPlace: regions, on: surface)
        let news = try refusing { () throws(ChangeError) in
            try engine.setRegions(regions, on: surface, by: client.owner, user: client.user, at: time)
        }
        client.outbox.add(reply: request.reply(.success(nil)))
        for notice in news { clients.send(notice, at: time) }
    }

    /// The surface of this name, or without a name the first.
    func surface(named name: String?) throws(Refusal) -> Surface {
        guard let surface = try refusing({ () throws(ChangeError) in try engine.surfaces(named: name) }).first else {
            throw Refusal(.unknownSurface, "the region file has no surface")
        }
        return surface
    }
}
