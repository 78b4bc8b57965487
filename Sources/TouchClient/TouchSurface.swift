import TouchProtocol
import TouchSystem

/// A program's regions and handlers on one of the daemon's surfaces.
///
///     try await TouchSurface().run {
///         Region("ok").frame(width: 120, height: 60).onTapGesture { print("ok") }
///     }
@MainActor
public final class TouchSurface {
    /// Called after handlers have run, and so the place to draw.
    public var onUpdate: @MainActor () -> Void = {}
    /// Called for every event, before any handler.
    public var onEvent: @MainActor (TouchEvent) -> Void = { _ in }

    private let name: String?
    private let socketPath: String?
    private let reconnects: Bool
    private let router = Router()
    private var content: @MainActor () -> [Region] = { [] }
    private var connection: Connection?
    private var task: Task<TouchError?, Never>?
    /// What this connection has been told.
    private var declared: String?
    /// Gestures wait here while the frames of the file's regions are being asked for.
    private var held: [GestureEvent] = []
    private var openQuestions = 0

    /// - Parameters:
    ///   - name: A surface of the region file; nil for the first.
    ///   - socketPath: Nil for `$TOUCHD_SOCKET`, else the user's socket, else the system's.
    ///   - reconnects: If false, `run` returns when the daemon goes, and throws if it is not there.
    public init(_ name: String? = nil, socketPath: String? = nil, reconnects: Bool = true) {
        self.name = name
        self.socketPath = socketPath
        self.reconnects = reconnects
    }

    /// Declares the regions and calls their handlers, until `stop()` or the task's cancellation.
    ///
    /// Like a view's body, `content` is evaluated again after every handler, and declared again if it has changed or the
    /// daemon has come back. It throws if the daemon refuses the regions.
    public func run(@RegionBuilder _ content: @escaping @MainActor () -> [Region]) async throws(TouchError) {
        stop()
        _ = await task?.value
        self.content = content
        let task = Task { await listen() }
        self.task = task
        let failure = await withTaskCancellationHandler {
            await task.value
        } onCancel: {
            task.cancel()
        }
        if let failure { throw failure }
    }

    public func stop() { task?.cancel() }

    /// Evaluates the content again, after a change that no handler has made.
    public func update() {
        let usedFile = router.declaration.usesFile
        router.declaration = Declaration(content())
        let regions = router.declaration.regions
        // A program that only listens need not be in the file's `control` list.
        if let connection, regions.text != declared ?? "[]" {
            connection.send(.setRegions(Node(regions), surface: name), id: "regions")
            declared = regions.text
        }
        if !usedFile { askForFrames() }
    }

    /// Switches regions of the file, all at once. A refusal goes to `onEvent`.
    public func setEnabled(enable: [String] = [], disable: [String] = []) throws(TouchError) {
        try send(.setEnabled(enable: enable, disable: disable, reset: false))
    }

    /// Says that something else has blanked the screen, or woken it.
    public func setIdle(_ isIdle: Bool) throws(TouchError) {
        try send(.setIdle(isIdle, surface: name))
    }

    private func send(_ request: Request.Operation) throws(TouchError) {
        guard let connection else { throw TouchError(unavailable: "not connected to the daemon") }
        connection.send(request)
    }

    private func listen() async -> TouchError? {
        var link = Link(path: socketPath, reconnects: reconnects)
        defer { endConnection() }
        while let event = await link.next() {
            switch event {
            case .opened:
                (connection, router.declaration) = (link.connection, Declaration([]))
                update()
                // Last, since a replay that waits for its clients starts at this.
                connection?.send(.subscribe())
            case .message(let message):
                if case .reply(request: "regions", let error?) = message.content {
                    return TouchError(error)
                }
                take(message)
            case .closed:
                endConnection()
                onEvent(.disconnected)
            case .unavailable(let error):
                guard reconnects else { return error }
                onEvent(.error(error))
            }
        }
        return nil
    }

    private func take(_ message: Message) {
        if case .reply(request: "frames", _) = message.content {
            router.take(status: Status(json: message.fields) ?? Status())
            openQuestions -= 1
        }
        if let event = TouchEvent(message) {
            onEvent(event)
            switch event {
            case .gesture(let gesture): held.append(gesture)
            case .deviceAdded, .regionsChanged: askForFrames()
            default: break
            }
        }
        if openQuestions == 0 { deliverHeld() }
    }

    private func askForFrames() {
        guard let connection, router.declaration.usesFile else { return }
        connection.send(.status, id: "frames")
        openQuestions += 1
    }

    private func deliverHeld() {
        let events = held
        held = []
        for event in events where !Task.isCancelled && router.route(event) {
            update()
            onUpdate()
        }
    }

    private func endConnection() {
        guard connection != nil else { return }
        (connection, declared, openQuestions) = (nil, nil, 0)
        deliverHeld()
        router.cancelAll()
        onUpdate()
    }
}
