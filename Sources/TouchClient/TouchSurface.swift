import TouchProtocol
import TouchSystem

/// A program's regions and handlers on one of the daemon's surfaces.
///
///     try await TouchSurface().run {
///         Button("ok") { print("ok") }.frame(width: 120, height: 60)
///     }
@MainActor
public final class TouchSurface {
    /// Called once the handlers of all events that had arrived have run, and so the place to draw.
    public var onUpdate: @MainActor () -> Void {
        get { session.onUpdate }
        set { session.onUpdate = newValue }
    }

    /// Called for every event, before any handler.
    public var onEvent: @MainActor (TouchEvent) -> Void {
        get { session.onEvent }
        set { session.onEvent = newValue }
    }

    /// Whether the surface is idle. When this, `isDim` or `isLocked` changes, the content is evaluated and `onUpdate` runs.
    public var isIdle: Bool { session.state.isIdle }
    /// Whether the region file's `dim` time has passed with no touch, and the surface is not yet idle.
    public var isDim: Bool { session.state.isDim }
    /// Whether only the regions with `whileLocked` take touches.
    public var isLocked: Bool { session.state.isLocked }

    package let session: Session
    private let socketPath: String?
    private let reconnects: Bool
    private let maxAge: Double?
    private var task: Task<TouchError?, Never>?

    /// Prepares a surface. It connects in `run`.
    ///
    /// - Parameters:
    ///   - name: A surface of the region file; nil for the first.
    ///   - socketPath: Nil for `$TOUCHD_SOCKET`, else the user's socket, else the system's.
    ///   - reconnects: If false, `run` returns when the daemon goes, and throws if it is not there.
    ///   - maxAge: After this many seconds a gesture is too late, and is dropped or cancelled; nil for never.
    public init(_ name: String? = nil, socketPath: String? = nil, reconnects: Bool = true, maxAge: Double? = 5) {
        self.maxAge = maxAge
        session = Session(surface: name)
        self.socketPath = socketPath
        self.reconnects = reconnects
    }

    /// Declares the regions and calls their handlers, until `stop()` or the task's cancellation.
    ///
    /// Like a view's body, `content` is evaluated again after each batch of events, and declared again if it has changed.
    /// When the daemon goes, gestures under way are cancelled. When it comes back, the regions are declared again, and so
    /// are the scroll offsets and what `setEnabled` has switched, unless the daemon has kept them. It throws if the daemon refuses the regions, and names the region.
    public func run(@RegionBuilder _ content: @escaping @MainActor () -> [Region]) async throws(TouchError) {
        stop()
        _ = await task?.value
        session.content = content
        let task = Task { await listen() }
        self.task = task
        let failure = await withTaskCancellationHandler {
            await task.value
        } onCancel: {
            task.cancel()
        }
        if let failure { throw failure }
    }

    /// Makes `run` return. Gestures under way are cancelled, and `onUpdate` is called once more.
    public func stop() { task?.cancel() }

    /// Evaluates the content again, after a change that no handler has made.
    public func update() { session.update() }

    /// Switches regions of the file, all at once. It throws if there is no connection, and a refusal goes to `onEvent`.
    public func setEnabled(enable: [String] = [], disable: [String] = []) throws(TouchError) {
        try session.setEnabled(enable: enable, disable: disable)
    }

    /// Says that something else has blanked the screen, or woken it. It fails as `setEnabled` does.
    public func setIdle(_ isIdle: Bool) throws(TouchError) {
        try session.request(.setIdle(isIdle, surface: session.surface))
    }

    /// Locks the surface, for this many seconds if they are given, or unlocks it. It fails as `setEnabled` does.
    ///
    /// A lock cancels the gestures under way, except those of regions with `whileLocked`, and outlasts the program.
    public func setLocked(_ isLocked: Bool, for seconds: Double? = nil) throws(TouchError) {
        let seconds = isLocked && seconds != .infinity ? seconds : nil
        try session.request(.setLocked(isLocked, surface: session.surface, seconds: seconds))
    }

    private func listen() async -> TouchError? {
        var link = Link(path: socketPath, reconnects: reconnects, maxAge: maxAge)
        session.judgeAge = link.lateInput.judge
        let failure = await follow(&link)
        session.close()
        await link.finishSending()
        return failure
    }

    private func follow(_ link: inout Link) async -> TouchError? {
        while let event = await link.next() {
            switch event {
            case .opened(let connection): session.open(sendingTo: connection.send(line:))
            case .message(let message):
                if let refusal = session.take(message) { return refusal }
            case .endOfBatch: session.endBatch()
            case .closed:
                session.close()
                onEvent(.disconnected)
            case .unavailable(let error):
                guard reconnects else { return error }
                onEvent(.error(error))
            }
        }
        return nil
    }
}
