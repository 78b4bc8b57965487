import TouchConfig
import TouchSystem
import TouchValues

/// A connection to the broker that comes back whenever the broker does.
final class Broker {
    /// A gesture that is older than this would surprise whoever made it, so it is dropped.
    static let eventLifetime = Interval.milliseconds(2000)
    private static let eventLimit = 1000

    var onConnect: () -> Void = {}
    var onMessage: (_ topic: String, _ payload: [UInt8], _ isRetained: Bool) -> Void = { _, _, _ in }

    private let settings: MQTTFile
    private let availability: String
    private let loop: EventLoop
    private let log: Log
    private let timer: Timer
    private let attempt: BackgroundWork
    private var current: (client: Mosquitto, watch: EventLoop.Watch)?
    private var loggedProblem: String?
    private var failures = 0
    /// The retained payloads that this connection has sent, by topic.
    private var states: [String: String] = [:]
    /// Each waits for the answer to its probe, since a broker that hangs would read it only when it recovers.
    private var events: [(probe: Int32, topic: String, payload: String, time: Instant)] = []

    init(_ settings: MQTTFile, availability: String, on loop: EventLoop, log: Log) throws(SystemError) {
        (self.settings, self.availability, self.loop, self.log) = (settings, availability, loop, log)
        timer = try Timer(on: loop)
        attempt = try BackgroundWork(on: loop)
        timer.action = { [unowned self] in
            if current != nil {
                turn()
            } else if !attempt.isBusy {
                connect()
            } else {
                complain(Failure("it does not answer"))
            }
        }
        timer.set(after: .zero)
    }

    var isConnected: Bool { current != nil }

    func subscribe(to topic: String) { perform { client throws(Failure) in try client.subscribe(to: topic) } }

    /// Publishes a retained payload, unless that is the one that this connection sent last.
    func setState(_ payload: String, of topic: String, evenIfSame: Bool = false) {
        guard current != nil, states.updateValue(payload, forKey: topic) != payload || evenIfSame else { return }
        perform { client throws(Failure) in try client.publish(payload, to: topic, retained: true) }
    }

    /// Publishes what happened at `time` while it is fresh, or never.
    func sendEvent(_ payload: String, to topic: String, at time: Instant) {
        guard events.count < Self.eventLimit else { return }
        perform { client throws(Failure) in events.append((try client.probe(), topic, payload, time)) }
    }

    private func connect() {
        let (settings, will) = (settings, (topic: availability, payload: "offline"))
        attempt.run {
            Result { () throws(Failure) in
                let client = Mosquitto()
                try client.connect(settings, will: will)
                return client
            }
        } then: { [unowned self] result in
            do throws(Failure) { try begin(with: result.get()) } catch {
                complain(error)
                failures += 1
                timer.set(after: .milliseconds(failures < 10 ? 500 : 3000))
            }
        }
        timer.set(after: .milliseconds(12_000))
    }

    private func begin(with client: Mosquitto) throws(Failure) {
        let watch = try TouchSystem.attempt("watch the socket") { () throws(SystemError) in
            try loop.watch(client.duplicateSocket()) { [unowned self] _ in turn() }
        }
        (current, loggedProblem, failures) = ((client, watch), nil, 0)
        log.info("connected to the broker at \(settings.brokerName)")
        onConnect()
        turn()
    }

    private func complain(_ failure: Failure) {
        guard loggedProblem != failure.description else { return }
        loggedProblem = failure.description
        log.error("cannot connect to the broker at \(settings.brokerName): \(failure); trying again")
    }

    private func turn() {
        timer.set(after: .milliseconds(1000))
        perform { client throws(Failure) in
            for event in try client.turn() {
                switch event {
                case .message(let topic, let payload, let isRetained): onMessage(topic, payload, isRetained)
                case .answer(let probe):
                    guard let index = events.firstIndex(where: { $0.probe == probe }) else { continue }
                    let event = events.remove(at: index)
                    guard Clock.now - event.time < Self.eventLifetime else { continue }
                    try client.publish(event.payload, to: event.topic, retained: false)
                }
            }
        }
    }

    private func perform(_ work: (Mosquitto) throws(Failure) -> Void) {
        guard let (client, watch) = current else { return }
        do {
            try work(client)
            watch.interest = client.wantsToWrite ? [.readable, .writable] : .readable
        } catch {
            guard current != nil else { return }
            log.warning("lost the broker at \(settings.brokerName): \(error); reconnecting")
            (current, states, events) = (nil, [:], [])
            timer.set(after: .milliseconds(500))
        }
    }
}
