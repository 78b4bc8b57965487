import TouchValues

/// The events for a twin, each with its time, until the daemon writes them.
package final class TwinOutput {
    package var events: [InputEvent] = []
    private var time = Instant.zero

    package init() {}

    /// An ending's lift lies in the future, and no frame may be older than one before it.
    package func beginFrame(at time: Instant) { self.time = max(self.time, time) }

    func reset() {
        events.removeAll(keepingCapacity: true)
        time = .zero
    }

    package func append(_ event: InputEvent) {
        events.append(InputEvent(time: time, type: event.type, code: event.code, value: event.value))
    }
}
