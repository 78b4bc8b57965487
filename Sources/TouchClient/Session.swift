import TouchProtocol
import TouchValues

/// A program's side of the protocol, with no socket: messages go in, and requests and calls to handlers come out.
@MainActor
package final class Session {
    package let surface: String?
    package var content: @MainActor () -> [Region] = { [] }
    var onUpdate: @MainActor () -> Void = {}
    var onEvent: @MainActor (TouchEvent) -> Void = { _ in }
    /// Says what becomes of a gesture that is handed over now.
    var judgeAge: (Message) -> Message? = { $0 }

    private var surfaces: [SurfaceSummary] = []
    private let router = Router()
    private let offsets = ScrollOffsets()
    private var page = Page()
    /// Nil while there is no connection.
    private var sendLine: (([UInt8]) -> Void)?
    /// What this connection has been told. A program that only listens need not be in the file's `control` list.
    private var declared = "[]"
    /// Gestures wait here while the frames of the file's regions are being asked for.
    private var held: [Message] = []
    private var openQuestions = 0
    private var hasCalledHandler = false
    private var lastHello: Hello?
    /// The surface that the regions belong on, once a reload has taken them away.
    private var heir: String?
    private var isAwaitingSurface = false

    init(surface: String?) { self.surface = surface }

    /// What the daemon has last said of this surface.
    var state: SurfaceSummary { surfaces.first { surface ?? $0.name == $0.name } ?? SurfaceSummary() }

    /// The names of the program's regions that have this name or this title.
    package func regions(called label: String) -> [String] {
        router.declaration.titles.filter { $0.key == label || $0.value == label }.keys.sorted()
    }

    package func open(sendingTo send: @escaping ([UInt8]) -> Void) {
        (sendLine, declared) = (send, "[]")
        heir = nil
        isAwaitingSurface = false
        update(isNewConnection: true)
        // Last, since a replay that waits for its clients starts at this.
        self.send(.subscribe())
    }

    package func close() {
        guard sendLine != nil else { return }
        (sendLine, openQuestions) = (nil, 0)
        deliverHeld()
        router.cancelAll()
        offsets.lose(inFile: false)
        page.loseConnection()
        hasCalledHandler = false
        onUpdate()
    }

    /// Returns the daemon's refusal of the regions, if that is what the message is.
    package func take(_ message: Message) -> TouchError? {
        let before = state
        surfaces.follow(message)
        noteHandlers(state.activity != before.activity || state.isLocked != before.isLocked)
        switch message.content {
        case .hello(let hello): restoreFileState(after: hello)
        case .notice(.error(let problem)) where problem.code == Problem.regionsRemoved:
            heir = surface ?? problem.renamedTo ?? problem.surface
            isAwaitingSurface = true
        case .notice(.regionsChanged) where isAwaitingSurface: declareAgain()
        case .reply("regions", nil): isAwaitingSurface = false
        case .reply("regions", let refusal?) where isAwaitingSurface && refusal.code == "unknown_surface":
            return nil
        case .reply("regions", let refusal?):
            return TouchError(Problem(code: refusal.code, message: router.declaration.explaining(refusal.message)))
        case .reply("frames", _):
            let status = Status(json: message.fields) ?? Status()
            noteHandlers(router.take(status: status))
            openQuestions -= 1
            if openQuestions == 0 { noteHandlers(offsets.note(status)) }
        case .reply("page", let refusal): page.noteReply(isAccepted: refusal == nil)
        case .notice(.scrolled(let scroll)): noteHandlers(offsets.note(scroll))
        default: break
        }
        if let event = TouchEvent(message) {
            onEvent(event)
            switch event {
            case .gesture: held.append(message)
            case .deviceAdded, .regionsChanged: askForFrames()
            default: break
            }
        }
        if openQuestions == 0 || !router.declaration.usesFile { deliverHeld() }
        return nil
    }

    package func endBatch() {
        guard hasCalledHandler else { return }
        hasCalledHandler = false
        update()
        onUpdate()
    }

    func update(isNewConnection: Bool = false) {
        let (earlier, declaration) = (router.declaration, Declaration(content()))
        router.declaration = declaration
        for problem in declaration.problems.subtracting(earlier.problems).sorted() {
            onEvent(.error(TouchError(Problem(code: "invalid_regions", message: declaration.explaining(problem)))))
        }
        guard sendLine != nil else { return }
        let text = declaration.regions.encoded
        let hasMoved = text != declared && !declaration.frameHandlers.isEmpty
        if text != declared {
            send(.setRegions(declaration.regions, surface: heir ?? surface), id: "regions")
        }
        declared = text
        for (region, offset) in offsets.changes(in: declaration.scrolls) {
            // The daemon keeps an offset within the content, and says where that is.
            send(.setScroll(region: region, offset: SurfacePoint(x: offset.x.clamped, y: offset.y.clamped)))
        }
        let hasNewHandler = declaration.frameHandlers.keys.contains { earlier.frameHandlers[$0] == nil }
        if isNewConnection || hasMoved || hasNewHandler || (declaration.usesFile && !earlier.usesFile) {
            askForFrames()
        }
    }

    func setEnabled(enable: [String], disable: [String]) throws(TouchError) {
        try request(.setEnabled(enable: enable, disable: disable, reset: false), id: "page")
        // The program's own regions are switched only until it next declares them.
        let own = router.declaration.titles
        page.ask(enable: enable.filter { own[$0] == nil }, disable: disable.filter { own[$0] == nil })
    }

    func request(_ operation: Request.Operation, id: String? = nil) throws(TouchError) {
        guard sendLine != nil else { throw TouchError(unavailable: "not connected to the daemon") }
        send(operation, id: id)
    }

    /// Puts back what the program had set on the file's regions, unless the daemon has kept that itself.
    private func restoreFileState(after hello: Hello) {
        guard let earlier = lastHello else { return lastHello = hello }
        lastHello = hello
        let isStateKept = hello.stateID != nil && hello.stateID == earlier.stateID
        if let restoration = page.restoration(isStateKept: isStateKept) { send(restoration) }
        guard !isStateKept else { return }
        offsets.lose(inFile: true)
        update(isNewConnection: true)
    }

    private func declareAgain() {
        declared = "[]"
        offsets.lose(inFile: false)
        update()
    }

    private func send(_ operation: Request.Operation, id: String? = nil) { sendLine?(operation.line(id: id)) }

    private func noteHandlers(_ hasCalled: Bool) { hasCalledHandler = hasCalledHandler || hasCalled }

    private func askForFrames() {
        guard sendLine != nil && (router.declaration.usesFile || !router.declaration.frameHandlers.isEmpty) else {
            return
        }
        send(.status(), id: "frames")
        openQuestions += 1
    }

    private func deliverHeld() {
        let messages = held
        held = []
        for message in messages where !Task.isCancelled {
            guard case .gesture(let fields)? = judgeAge(message)?.content else { continue }
            let event = GestureEvent(fields)
            if let offset = event.offset { noteHandlers(offsets.note(offset, of: Declaration.region(of: event))) }
            noteHandlers(router.route(event))
        }
    }
}

extension Double {
    /// An offset that JSON can hold. Infinity scrolls to the end, and NaN to the start.
    fileprivate var clamped: Double { self > 0 ? Swift.min(self, 1e9) : 0 }
}
