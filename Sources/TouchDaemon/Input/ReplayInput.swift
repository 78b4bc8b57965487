import TouchCore
import TouchRecordings
import TouchServer
import TouchSystem
import TouchValues

/// Plays a recording in place of devices. Gestures are recognized on the recording's own time, so they are the same at any speed, unless the daemon stalls.
final class ReplayInput: InputSource {
    /// A client that has said nothing for this long is taken to want everything.
    private static let grace = Interval.milliseconds(500)
    private static let pauseBetweenLoops = Interval.milliseconds(500)
    /// A timer that is this late is taken as a live daemon would take it.
    private static let stallTime = Interval.milliseconds(250)

    private(set) var failure: Diagnostic?

    private let plan: ReplayPlan
    private let engine: Engine
    private let clients: ClientList
    private let loop: EventLoop
    private let timer: Timer
    /// The watch that waits for more of the recording, while its pipe is quiet.
    private var pipeWatch: EventLoop.Watch?
    /// What comes down a pipe after a silence happens no earlier than that, whatever its own time says.
    private var pipeResumedAt = Instant.zero
    private var wasStarved = false
    private var firstRecording: Recording?
    private var playback: Playback?
    /// The moment on the monotonic clock at which the engine's time was zero. Nil until the clients are there.
    private var origin: Instant?
    private var now = Instant.zero

    init(_ plan: ReplayPlan, recording: Recording, engine: Engine, clients: ClientList, on loop: EventLoop)
        throws(SystemError)
    {
        self.plan = plan
        self.engine = engine
        self.clients = clients
        self.loop = loop
        recording.mayWait = plan.pipe == nil
        firstRecording = recording
        timer = try Timer(on: loop)
        clients.isLossless = plan.speed == nil
        clients.clockTime = { [unowned self] in max(clockTime(of: $0), pipeResumedAt) }
    }

    var time: Instant { now }
    var isVirtualTime: Bool { plan.speed != 1 }

    func catchUp() -> Instant {
        guard let origin, let speed = plan.speed, let playback, !playback.isFinished, !wasStarved, !playback.isStarved
        else {
            return now
        }
        advance(playback, toward: .zero + Interval(seconds: (Clock.now - origin).seconds * speed))
        return now
    }

    func prepareToWait() -> InputState {
        guard origin != nil || start() else { return .waiting }
        defer { clients.flush() }
        for _ in 0..<64 {
            guard failure == nil else { return .finished }
            if clients.isLossless && clients.isAnyoneBehind { return awaitClients() }
            guard let playback, !playback.isFinished else { return finishOrLoop() }
            if playback.isStarved { return awaitPipe() }
            if wasStarved { pipeResumedAt = Clock.now }
            wasStarved = false
            pipeWatch = nil
            let next = min(playback.nextTime, engine.deadline)
            if plan.speed != nil && clockTime(of: next) > Clock.now {
                timer.set(to: clockTime(of: next))
                return .waiting
            }
            advance(playback, toward: next)
        }
        return .hasMore
    }

    private func awaitClients() -> InputState {
        pipeWatch = nil
        return .waiting
    }

    private func awaitPipe() -> InputState {
        wasStarved = true
        pipeWatch = pipeWatch ?? plan.pipe.flatMap { try? loop.watch($0) { _ in } }
        if pipeWatch == nil { timer.set(after: .milliseconds(10)) }
        return .waiting
    }

    /// Goes no further than the recording's next step.
    private func advance(_ playback: Playback, toward time: Instant) {
        if let origin, let speed = plan.speed, Clock.now - clockTime(of: engine.deadline) > Self.stallTime {
            playback.pipeline.noteClock(.zero + Interval(seconds: (Clock.now - origin).seconds * speed))
        }
        now = max(now, min(time, playback.nextTime))
        if time < playback.nextTime { engine.advance(to: time) } else { playback.step() }
    }

    private func start() -> Bool {
        let time = Clock.now
        let times = clients.all.map { $0.hasSubscribed ? time : $0.connectedAt + Self.grace }
        guard times.count(where: { $0 <= time }) >= plan.clientsToWaitFor else {
            timer.set(to: times.filter { $0 > time }.min() ?? .never)
            return false
        }
        origin = time
        begin(at: .zero)
        return true
    }

    private func begin(at time: Instant) {
        do {
            let recording =
                firstRecording.take().map(Result<Recording, Diagnostic>.success) ?? Result(catching: plan.open)
            playback = try Playback(recording.get(), into: engine, surface: plan.surface, start: time)
        } catch {
            failure = error
        }
    }

    private func finishOrLoop() -> InputState {
        if plan.loops && playback?.failure == nil {
            let restart = (playback?.now ?? now) + Self.pauseBetweenLoops
            guard plan.speed == nil || clockTime(of: restart) <= Clock.now else {
                timer.set(to: clockTime(of: restart))
                return .waiting
            }
            engine.advance(to: restart)
            now = restart
            begin(at: restart)
            return .hasMore
        }
        clients.flush()
        guard !clients.isAnyoneBehind else { return .waiting }
        failure = playback?.failure
        return .finished
    }

    private func clockTime(of time: Instant) -> Instant {
        guard let origin, let speed = plan.speed else { return Clock.now }
        return origin + Interval(seconds: time.seconds / speed)
    }
}
