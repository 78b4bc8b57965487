import TouchCore
import TouchValues

/// A clock that stands still until it is advanced, with no devices.
package final class VirtualTime: InputSource {
    package let isVirtualTime = true
    package private(set) var time: Instant

    private let engine: Engine

    package init(for engine: Engine, at time: Instant = .zero) {
        self.engine = engine
        self.time = time
    }

    package func catchUp() -> Instant { time }
    package func prepareToWait() -> InputState { .waiting }

    /// Lets time pass up to the next timer, or up to `end` if that comes first.
    package func advance(toward end: Instant) {
        time = max(time, min(engine.deadline, end))
        engine.advance(to: time)
    }
}
