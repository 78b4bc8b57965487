import TouchValues

/// Where recognized gestures go.
package protocol GestureSink: AnyObject {
    /// An id that no run has had yet.
    func nextID() -> Int64
    func send(_ event: GestureEvent, from label: GestureLabel)
    func send(_ notice: Notice, at time: Instant)
    /// Asks a sink that collects events to pass them on now.
    func deliver()
}

extension GestureSink {
    package func deliver() {}
}
