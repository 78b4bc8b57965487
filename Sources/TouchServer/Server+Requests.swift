import TouchCore
import TouchProtocol
import TouchValues

/// What each request does. A reply is a barrier: what the old state still has to say comes before it, and news of the new
/// state after.
extension Server {
    func carryOut(_ request: Request, for client: Client) throws(Refusal) -> Step? {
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
        case .layout(let name): return .answer(request, .layout(surface: name))
        case .locate(let region):
            try engine.configuration.requireTrust(in: client, to: "send touches")
            let (surface, point, frame) = try refusing { () throws(ChangeError) in
                try engine.locate(region: region, for: client.owner, at: source.catchUp())
            }
            var location = Location()
            location.surface = surface.name
            location.point = point
            location.frame = Status.Frame(origin: frame.min, size: frame.size)
            client.outbox.add(reply: request.reply(.success(location)))
        case .touch(let touch, let name):
            try engine.configuration.requireTrust(in: client, to: "send touches")
            let (time, surface) = (source.catchUp(), try surface(named: name))
            try refusing { () throws(ChangeError) in try engine.inject([touch], on: surface, by: client.owner, at: time)
            }
            reply()
        case .advance(let seconds):
            try engine.configuration.requireTrust(in: client, to: "advance the time")
            guard source is VirtualTime else {
                throw Refusal(
                    .badRequest,
                    "this daemon is on a real clock; advance needs 'touchd run --no-devices --virtual-time'")
            }
            guard engine.repeats(within: Interval(seconds: seconds)) <= Self.repeatLimit else {
                throw Refusal(
                    .limit, "a held button would repeat more than the limit of 40,000 times; lift it, or advance less")
            }
            return .advance(request, until: source.time + Interval(seconds: seconds))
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
        case .setRegions(let json, let name, let parent):
            try engine.configuration.requireControl(of: client)
            let home = parent.flatMap { parent in
                engine.surfaces.first { $0.lists[0].stated[parent] != nil || $0.lists.contains { $0.parent == parent } }
            }
            let (surface, stub) = (try surface(named: name ?? home?.name).spec, request.stub)
            return .after(isLong: request.length > Step.longLine) {
                let specs = Result { () throws(Refusal) in try surface.regions(in: json) }
                return .place(stub, specs.map { ClientRegions($0, under: parent, on: surface) }, surface: surface.name)
            }
        }
        return nil
    }

    func place(_ regions: ClientRegions, on name: String, for client: Client, _ request: Request) throws(Refusal) {
        let (time, surface) = (source.catchUp(), try surface(named: name))
        try engine.configuration.requireRight(of: client, toPlace: regions.index.specs, on: surface)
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
