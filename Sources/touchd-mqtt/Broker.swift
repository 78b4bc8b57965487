import TouchConfig
import TouchSystem
import TouchValues

/// A connection to the broker that comes back whenever the broker does.
final class Broker {
    /// A gesture that is older than this would surprise whoever made it, so it is dropped.
    static let eventLifetime = Interval.milliseconds(2000)
    private static let waitingLimit = 1000
    /// A connection that is lost sooner than this makes the next attempt wait longer.
    private static let steadyTime = Interval.milliseconds(30_000)

    var onConnect: () -> Void = {}
    var onMessage: (_ topic: String, _ payload: [UInt8], _ isRetained: Bool) -> Void = { _, _, _ in }

    private let settings: MQTTFile
    private let token: String
    private var topics: Topics
    private let loop: EventLoop
    private let log: Log
    private let timer: Timer
    private let attempt: BackgroundWork
    private var current: (client: Mosquitto, watch: EventLoop.Watch)?
    private var loggedProblem: String?
    private var failures = 0
    private var connectedAt = Instant.zero
    /// How many connections in a row have not lasted.
    private var losses = 0
    /// The retained payloads that this connection has sent, by topic.
    private var states: [String: String] = [:]
    /// What is to be done when the broker has answered each probe.
    private var waiting: [(probe: Int32, action: () -> Void)] = []

    init(_ settings: MQTTFile, topics: Topics, token: String, on loop: EventLoop, log: Log) throws(SystemError) {
        self.settings = settings
        self.topics = topics
        self.token = token
        self.loop = loop
        self.log = log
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

    /// Has `setState` publish every state again, since another client has overwritten them.
    func forgetStates() { states = [:] }

    /// Publishes what happened at `time` while it is fresh, or never. It first waits for an answer, since a broker that
    /// hangs would read it only when it recovers.
    func sendEvent(_ payload: String, to topic: String, at time: Instant) {
        whenAnswered { [unowned self] in
            guard Clock.now - time < Self.eventLifetime else { return }
            perform { client throws(Failure) in try client.publish(payload, to: topic, retained: false) }
        }
    }

    /// Acts once the broker has dealt with all that was sent before, or never if the connection is lost first.
    func whenAnswered(_ action: @escaping () -> Void) {
        guard waiting.count < Self.waitingLimit else { return }
        perform { client throws(Failure) in waiting.append((try client.probe(), action)) }
    }

    /// Connects afresh under another name, and leaves no last will under the old one.
    func reconnect(with topics: Topics) {
        self.topics = topics
        current?.client.disconnect()
        close(retryingAfter: .zero)
    }

    private func close(retryingAfter pause: Interval) {
        current = nil
        states = [:]
        waiting = []
        timer.set(after: pause)
    }

    private func connect() {
        // A broker drops the older of two connections with one id.
        let id = "touchd-\(Topics.identifier(settings.id))-\(token)"
        let will = (topic: topics.availability, payload: "offline")
        attempt.run { [settings] in
            Result { () throws(Failure) in
                let client = Mosquitto()
                try client.connect(settings, as: id, will: will)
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
        connectedAt = Clock.now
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
            for event in try client.turn() where current != nil {
                switch event {
                case .message(let topic, let payload, let isRetained): onMessage(topic, payload, isRetained)
                case .answer(let probe):
                    if let index = waiting.firstIndex(where: { $0.probe == probe }) {
                        waiting.remove(at: index).action()
                    }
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
            losses = Clock.now - connectedAt < Self.steadyTime ? losses + 1 : 1
            let pause = Interval.milliseconds(min(250 << min(losses, 8), 60_000))
            log.warning("lost the broker at \(settings.brokerName): \(error); reconnecting in \(pause.seconds.brief) s")
            close(retryingAfter: pause)
        }
    }
}
