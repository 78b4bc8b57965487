import TouchCore
import TouchServer
import TouchSystem
import TouchValues

/// The real clock, with no devices. All touches come from clients.
final class RealTime: InputSource {
    let isVirtualTime = false

    private let engine: Engine
    private let timer: Timer

    init(for engine: Engine, on loop: EventLoop) throws(SystemError) {
        self.engine = engine
        timer = try Timer(on: loop)
        timer.action = { [unowned self] in _ = catchUp() }
    }

    var time: Instant { Clock.now }

    func catchUp() -> Instant {
        let now = Clock.now
        engine.noteClockOfInjectedTouches(now)
        engine.advance(to: now)
        return now
    }

    func prepareToWait() -> InputState {
        timer.setNoLater(than: engine.deadline)
        return .waiting
    }
}
