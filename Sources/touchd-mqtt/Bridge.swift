import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

/// Keeps the broker's topics the same as the daemon's state, and carries commands the other way.
final class Bridge {
    /// Ids of requests.
    private enum Question: String {
        case regions, devices
    }

    private static let lastTouchPause = Interval.milliseconds(10_000)

    private let settings: MQTTFile
    private var claim: NameClaim
    /// False from connecting to the broker until it is known whether the name is free.
    private var hasName = false
    private let broker: Broker
    private let log: Log
    /// A touch outside the published regions comes as no event, so the daemon is asked.
    private let poll: Timer
    private var daemon: PersistentConnection?
    private var timer = MessageTimer(connectedAt: .zero)

    /// What Home Assistant is told of the panel, or nil while the daemon is away.
    private var discovery: Discovery?
    /// What Home Assistant may have been told of.
    private var announced: [String: Discovery.Entity] = [:]
    private var surfaces: [SurfaceSummary] = []
    private var devices: [Status.Device] = []
    /// The published regions that have a value, by name.
    private var controls: [String: Status.Region] = [:]
    /// By surface: the time that was last published, as it was written, and when.
    private var lastTouches: [String: (time: Double, date: String, publishedAt: Instant)] = [:]

    init(_ settings: MQTTFile, socket: String?, on loop: EventLoop, log: Log) throws(SystemError) {
        self.settings = settings
        self.log = log
        let token = MachineToken.make(socket: socket)
        let spare = settings.isIDStated ? nil : Topics(id: "\(settings.id)-\(token)")
        claim = NameClaim(token: token, topics: Topics(id: settings.id), spare: spare)
        broker = try Broker(settings, topics: claim.topics, token: token, on: loop, log: log)
        poll = try Timer(on: loop)
        daemon = try PersistentConnection(to: socket, on: loop) { [unowned self] event, _ in take(event) }
        poll.action = { [unowned self] in ask(.devices) }
        broker.onMessage = { [unowned self] in take($1, from: $0, isRetained: $2) }
        broker.onConnect = { [unowned self] in askForName() }
    }

    private var topics: Topics { claim.topics }

    // MARK: The panel's name

    private func askForName() {
        hasName = false
        claim = NameClaim(token: claim.token, topics: topics, spare: claim.spare)
        claim.subscriptions.forEach(broker.subscribe)
        broker.whenAnswered { [unowned self] in
            if claim.isTaken && yieldName() { return }
            hasName = true
            broker.setState(claim.token, of: topics.owner)
            for topic in [topics.discovery, topics.commands, Topics.homeAssistantStatus] { broker.subscribe(to: topic) }
            announce()
        }
    }

    /// For when another panel has the name. Returns false if this one has to keep it all the same.
    @discardableResult private func yieldName() -> Bool {
        let remedy = "give each panel an 'id' of its own in its MQTT file"
        guard let spare = claim.spare else {
            log.warning("another panel also has the id \(topics.id.quoted), so the two share their topics; \(remedy)")
            return false
        }
        log.warning("another panel is also called \(topics.id.quoted), so this one is \(spare.id.quoted); \(remedy)")
        hasName = false
        claim = NameClaim(token: claim.token, topics: spare, spare: nil)
        announced = [:]
        discovery = nil
        broker.reconnect(with: spare)
        ask(.regions)
        return true
    }

    // MARK: From the daemon

    private func take(_ event: PersistentConnection.Event) {
        switch event {
        case .connected(let time):
            timer = MessageTimer(connectedAt: time)
            // The regions come first, since Home Assistant drops an event that it has not been told of.
            ask(.regions)
            daemon?.send(
                line: Request.Operation.subscribe(
                    regions: settings.regions.map(\.pattern), phases: ["ended", "cancelled"]
                ).line())
        case .received(let lines): lines.compactMap { timer.message(from: $0, at: Clock.now) }.forEach(take)
        case .lost:
            log.warning("the daemon has gone; reconnecting")
            discovery = nil
            announce()
        case .unavailable(let reason): log.warning("\(reason); waiting")
        }
    }

    private func take(_ message: Message) {
        surfaces.follow(message)
        switch message.content {
        case .gesture(let event):
            if event.endsRun && controls[event.region]?.control ?? event.gesture == event.gesture,
                let value = event.value
            {
                publish(value, of: event.region)
            }
            // Lines from before the subscription are not filtered, and a region may be a key of a PIN pad.
            guard event.phase == "ended" && settings.publishes(event.region) else { return }
            let payload =
                String(decoding: message.line.dropLast(), as: UTF8.self)
                + ",\"event_type\":\(JSON(event.gesture).encoded)}"
            broker.sendEvent(payload, to: topics.event(of: event.region), at: message.happenedAt ?? Clock.now)
        case .reply(_, let refusal?): log.error("the daemon has refused a request: \(refusal.message.printable)")
        case .reply(let id, nil):
            guard let question = id.flatMap(Question.init), let status = Status(json: message.fields) else { return }
            (surfaces, devices) = (status.surfaces, status.devices)
            poll.set(after: .milliseconds(1000))
            guard question == .regions else { return publishStates() }
            for glob in settings.regions where !status.regions.contains(where: { glob.matches($0.name) }) {
                let advice = Spelling.advice(for: glob.pattern, among: status.regions.prefix(500).map(\.name))
                log.warning("the daemon has no region \(glob.pattern.quoted); \(advice)")
            }
            controls = status.regions.reduce(into: [:]) {
                if $1.value != nil && settings.publishes($1.name) { $0[$1.name] = $1 }
            }
            discovery = Discovery(status, settings, topics)
            announce()
        case .notice(.regionsChanged): ask(.regions)
        case .notice(.deviceAdded), .notice(.deviceRemoved): ask(.devices)
        case .notice(.valueChanged(let change)): publish(change.value, of: change.region)
        case .notice: publishStates()
        case .hello, .contacts, .unknown: break
        }
    }

    private func publish(_ value: Double, of region: String) {
        guard controls[region] != nil else { return }
        controls[region]?.value = value
        if hasName && discovery != nil { broker.setState(value.precise, of: topics.value(of: region)) }
    }

    private func ask(_ question: Question) {
        daemon?.send(line: Request.Operation.status(withRegions: question == .regions).line(id: question.rawValue))
    }

    // MARK: From the broker

    private func take(_ payload: [UInt8], from topic: String, isRetained: Bool) {
        let text = String(decoding: payload.prefix(40), as: UTF8.self).trimmed
        if claim.subscriptions.contains(topic) {
            if claim.take(text, from: topic, isRetained: isRetained) { yieldName() }
            // Another panel of this name has left its last will, or its own states.
            let isContradicted = topic == topics.owner ? text != claim.token : text == "offline" && discovery != nil
            if hasName && isContradicted { broker.forgetStates() }
        } else if topic == topics.discovery {
            guard isRetained else { return }
            announced.merge(Discovery.entities(in: payload)) { own, _ in own }
            announce()
        } else if topic == Topics.homeAssistantStatus {
            if text == "online" && !isRetained { announce(evenIfSame: true) }
        } else if isRetained {
            log.warning("a retained command on \(topic.printable) is ignored")
        } else if !text.isEmpty {
            carryOut(text, from: topic)
        }
    }

    private func carryOut(_ command: String, from topic: String) {
        if let region = controls.keys.first(where: { topics.valueCommand(of: $0) == topic }) {
            guard let value = Double(decimal: command), value.isFinite else {
                return log.warning("\(topic.printable) takes a number, not \(command.quoted)")
            }
            daemon?.send(line: Request.Operation.setValue(region: region, value: value).line())
            return
        }
        guard let isOn = ["ON": true, "OFF": false][command.uppercased()] else {
            return log.warning("\(topic.printable) takes ON or OFF, not \(command.quoted)")
        }
        for name in surfaces.map(\.name) {
            if topic == topics.command(.screen, of: name) {
                daemon?.send(line: Request.Operation.setIdle(!isOn, surface: name).line())
            }
            if topic == topics.command(.lock, of: name) {
                daemon?.send(line: Request.Operation.setLocked(isOn, surface: name).line())
            }
        }
    }

    // MARK: To the broker

    private func announce(evenIfSame: Bool = false) {
        guard hasName else { return }
        if let discovery, broker.isConnected {
            let stale = announced.filter { discovery.entities[$0.key] == nil }
            if !stale.isEmpty { broker.setState(discovery.text(removing: stale), of: topics.discovery) }
            for entity in stale.values where entity.platform != "event" && entity.stateTopic.hasPrefix(topics.prefix) {
                broker.setState("", of: entity.stateTopic)
            }
            broker.setState(discovery.text(), of: topics.discovery, evenIfSame: evenIfSame)
            announced = discovery.entities
        }
        publishStates()
    }

    private func publishStates() {
        guard hasName else { return }
        defer { broker.setState(discovery == nil ? "offline" : "online", of: topics.availability) }
        guard discovery != nil else { return }
        for region in controls.values { publish(region.value ?? 0, of: region.name) }
        for surface in surfaces {
            func set(_ state: Topics.State, _ isOn: Bool) {
                broker.setState(isOn ? "ON" : "OFF", of: topics.state(state, of: surface.name))
            }
            let own = devices.filter { $0.summary.surface == surface.name }
            set(.screen, !surface.isIdle)
            set(.lock, surface.isLocked)
            set(.connected, !own.isEmpty)
            let last = lastTouches[surface.name]
            if let time = own.compactMap(\.lastTouch).max(), time > last?.time ?? 0,
                last.map({ Clock.now - $0.publishedAt >= Self.lastTouchPause }) ?? true
            {
                lastTouches[surface.name] = (time, Clock.date(of: .zero + Interval(seconds: time)), Clock.now)
            }
            if let date = lastTouches[surface.name]?.date {
                broker.setState(date, of: topics.state(.lastTouch, of: surface.name))
            }
        }
    }
}
