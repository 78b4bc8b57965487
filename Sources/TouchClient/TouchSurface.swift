import TouchProtocol
import TouchSystem

/// A program's regions and handlers on one of the daemon's surfaces.
///
///     try await TouchSurface().run {
///         Button("ok") { print("ok") }.frame(width: 120, height: 60)
///     }
@MainActor
public final class TouchSurface {
    /// The place to draw. It is called at the start and after any change, once `visibleRegions` shows that change.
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

    /// The regions to draw, bottom first: the program's and the file's, as far as they are enabled and in sight.
    public var visibleRegions: [VisibleRegion] { session.router.picture.visibleRegions(session.router.declaration) }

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
    /// `content` is evaluated again after handlers have run, and when state or an `@Observable` model that it has read changes.
    /// When the daemon goes, gestures under way are cancelled. When it comes back, the regions are declared again, with
    /// their offsets and values and what `setEnabled` has switched. It throws if the daemon lacks the surface, or does not
    /// let this user have regions. A bad value only costs its region its area, and gives `onEvent` an error.
    public func run(@RegionBuilder _ content: @escaping @MainActor () -> [Region]) async throws(TouchError) {
        stop()
        _ = await task?.value
        session.run(content)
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

    /// Evaluates the content again and asks for a draw, after a change of something that is neither state nor observable.
    public func update() {
        session.evaluate()
        session.updates.request(.drawing)
    }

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
        session.run(nil)
        await link.finishSending()
        return failure
    }

    private func follow(_ link: inout Link) async -> TouchError? {
        while let event = await link.next() {
            switch event {
            case .opened(let connection): session.open(sendingTo: connection.send(line:))
            case .message(let message):
                if let refusal = session.take(message) { return refusal }
            case .endOfBatch: session.performUpdate()
            case .closed:
                session.close()
                onEvent(.disconnected)
            case .unavailable(let error):
                guard reconnects else { return error }
                onEvent(.error(error))
                update()
            }
        }
        return nil
    }
}
