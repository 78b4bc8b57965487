import TouchProtocol
import TouchValues

/// A program's side of the protocol, with no socket: messages go in, and requests and calls to handlers come out.
///
/// `Session+Updating` has what follows a change: evaluating the content, declaring it, and drawing.
@MainActor
package final class Session {
    package let surface: String?
    /// Called after an update that no message has caused, so that its requests' replies can be fetched.
    package var onOwnUpdate: () -> Void = {}
    var onUpdate: @MainActor () -> Void = {}
    var onEvent: @MainActor (TouchEvent) -> Void = { _ in }
    /// Says what becomes of a gesture that is handed over now.
    var judgeAge: (Message) -> Message? = { $0 }

    /// The content, while it is running.
    private(set) var content: (@MainActor () -> [Region])?
    /// The regions of the last evaluation.
    var regions: [Region] = []
    /// The surface's points to the millimetre. A point is 1/160 inch until the daemon says otherwise.
    private(set) var density = 160 / 25.4
    var declared = DeclaredSets()
    /// The surface that the regions belong on, once a reload has taken them away.
    private(set) var heir: String?
    /// How many `layout` requests await their replies. Gestures and drawing wait for them.
    private(set) var openQuestions = 0

    let updates = Updates()
    let evaluator = Evaluator()
    let router = Router()
    let offsets = ScrollOffsets()
    let values = ControlValues()

    private var surfaces: [SurfaceSummary] = []
    private var page = Page()
    /// Where requests go, or nil while there is no connection.
    private var sendLine: (([UInt8]) -> Void)?
    private var held: [Message] = []
    private var lastHello: Hello?
    private var isAwaitingSurface = false
    /// The parents that the file lacks. Their sets are sent again when it changes.
    private var missingParents: Set<String?> = []

    init(surface: String?) {
        self.surface = surface
        updates.perform = { [weak self] in
            self?.performUpdate()
            self?.onOwnUpdate()
        }
    }

    /// What the daemon has last said of this surface.
    var state: SurfaceSummary { surfaces.first { surface ?? $0.name == $0.name } ?? SurfaceSummary() }
    var isConnected: Bool { sendLine != nil }

    /// The names of the program's regions that have this name or this title.
    package func regions(called label: String) -> [String] {
        router.declaration.entries.filter { $0.key == label || $0.value.title == label }.keys.sorted()
    }

    /// Starts to run content, or with nil stops.
    package func run(_ content: (@MainActor () -> [Region])?) { self.content = content }

    package func open(sendingTo send: @escaping ([UInt8]) -> Void) {
        sendLine = send
        declared = DeclaredSets()
        heir = nil
        isAwaitingSurface = false
        evaluate()
        if openQuestions == 0 { askForLayout() }
        // This comes last, since a replay that waits for its clients starts at it.
        self.send(.subscribe())
    }

    package func close() {
        guard sendLine != nil else { return }
        sendLine = nil
        openQuestions = 0
        deliverHeld()
        router.cancelAll()
        router.picture.releaseAll()
        offsets.loseDaemon()
        // A list of the file loses the program's rows, and with them its offset.
        if router.declaration.sets.contains(where: { $0.key != nil && !$0.value.isEmpty }) {
            offsets.lose(inFile: true)
        }
        values.lose(inFile: false)
        page.loseConnection()
        noteHandlers(true)
        performUpdate()
    }

    /// Returns a refusal that ends the run, if that is what the message is.
    package func take(_ message: Message) -> TouchError? {
        let before = state
        surfaces.follow(message)
        noteHandlers(state.activity != before.activity || state.isLocked != before.isLocked)
        switch message.content {
        case .hello(let hello): restoreFileState(after: hello)
        case .reply("regions", let refusal): return takeRegionsReply(refusal)
        case .reply("layout", _): take(SurfaceLayout(json: message.fields) ?? SurfaceLayout())
        case .reply("page", let refusal): page.noteReply(isAccepted: refusal == nil)
        case .notice(let notice): take(notice)
        default: break
        }
        // A position may be for regions that were refused, and that has been reported.
        if case .reply("own position", _) = message.content { return nil }
        if case .reply("layout", _) = message.content {} else if let event = TouchEvent(message) { onEvent(event) }
        if case .gesture = message.content { held.append(message) }
        if openQuestions == 0 { deliverHeld() }
        return nil
    }

    func setEnabled(enable: [String], disable: [String]) throws(TouchError) {
        try request(.setEnabled(enable: enable, disable: disable, reset: false), id: "page")
        // The program's own regions are switched only until it next declares them.
        let own = router.declaration.entries
        page.ask(enable: enable.filter { own[$0] == nil }, disable: disable.filter { own[$0] == nil })
        askForLayout()
    }

    func request(_ operation: Request.Operation, id: String? = nil) throws(TouchError) {
        guard isConnected else { throw TouchError(unavailable: "not connected to the daemon") }
        send(operation, id: id)
    }

    func send(_ operation: Request.Operation, id: String? = nil) { sendLine?(operation.line(id: id)) }

    func askForLayout() {
        guard isConnected else { return }
        send(.layout(surface: heir ?? surface), id: "layout")
        openQuestions += 1
    }

    func report(_ message: String, code: String = "invalid_regions") {
        onEvent(.error(TouchError(Problem(code: code, message: router.declaration.explaining(message)))))
    }

    /// Has the content evaluated if a handler has run, since that may have changed anything.
    func noteHandlers(_ hasCalled: Bool) { if hasCalled { updates.request(.evaluation, .drawing) } }

    private func take(_ notice: Notice) {
        switch notice {
        case .error(let problem) where problem.code == Problem.regionsRemoved:
            heir = surface ?? problem.renamedTo ?? problem.surface
            isAwaitingSurface = true
        case .regionsChanged where isAwaitingSurface || !missingParents.isEmpty:
            declared.forget(isAwaitingSurface ? nil : missingParents)
            missingParents = []
            offsets.lose(inFile: false)
            values.lose(inFile: false)
            declare()
        case .scrolled(let list):
            let key = router.declaration.region(named: list.region)
            router.picture.set(offset: Point(list.offset), of: key)
            noteHandlers(offsets.note(Point(list.offset), of: key))
            updates.request(.drawing)
        case .valueChanged(let change):
            let key = router.declaration.region(named: change.region)
            router.picture.set(value: change.value, of: key)
            noteHandlers(values.note(change.value, of: key))
            updates.request(.drawing)
        default: break
        }
        // A reply that is already on its way will show the change.
        if [.regionsChanged, .deviceAdded, .deviceRemoved].contains(notice.kind) && openQuestions == 0 {
            askForLayout()
        }
    }

    private func takeRegionsReply(_ refusal: Problem?) -> TouchError? {
        let latest = declared.noteReply()
        guard let refusal else {
            isAwaitingSurface = false
            return nil
        }
        switch Refusal.Code(rawValue: refusal.code) {
        case .unknownSurface where isAwaitingSurface: break
        case .unknownSurface, .forbidden: return TouchError(refusal)
        case .unknownRegion:
            missingParents.formUnion(latest)
            report(refusal.message, code: refusal.code)
        default:
            var refusals = router.declaration.refusals
            var isNews = false
            for name in latest.isEmpty ? [] : refusal.regions ?? [] {
                guard let keys = router.declaration.entries[name]?.keys else { continue }
                isNews = isNews || refusals[name] == nil
                refusals[name] = (keys.encoded, (refusals[name]?.count ?? 0) + 1)
            }
            let isMendable = refusals.contains {
                $0.value.count <= 2 && $0.value.count != router.declaration.refusals[$0.key]?.count
            }
            if isNews || !isMendable { report(refusal.message, code: refusal.code) }
            guard isMendable else { return nil }
            offsets.lose(inFile: false)
            values.lose(inFile: false)
            declare(refusals: refusals)
        }
        return nil
    }

    private func take(_ layout: SurfaceLayout) {
        openQuestions -= 1
        guard openQuestions == 0 else { return }
        if let known = layout.pointsPerMillimetre, abs(known - density) > 1e-5 {
            density = known
            if router.declaration.dependsOnDensity { declare() }
            guard openQuestions == 0 else { return }
        }
        router.picture.replace(with: layout)
        var hasCalled = router.announceFrames()
        for (key, offset, value) in router.picture.filePositions {
            if let offset, offsets.note(offset, of: key) { hasCalled = true }
            if let value, values.note(value, of: key) { hasCalled = true }
        }
        noteHandlers(hasCalled)
        // The gestures that have waited may change the regions again, and a finger that keeps moving must still be drawn.
        if hasCalled || held.isEmpty { updates.request(.drawing) } else { draw() }
    }

    /// Puts back what the program had set on the file's regions, unless the daemon has kept that itself.
    private func restoreFileState(after hello: Hello) {
        guard let earlier = lastHello else { return lastHello = hello }
        lastHello = hello
        let isStateKept = hello.stateID != nil && hello.stateID == earlier.stateID
        if let restoration = page.restoration(isStateKept: isStateKept) { send(restoration) }
        if !isStateKept {
            offsets.lose(inFile: true)
            values.lose(inFile: true)
            sendPositions()
        }
        askForLayout()
    }

    private func deliverHeld() {
        let messages = held
        held = []
        for message in messages where !Task.isCancelled {
            guard case .gesture(let fields)? = judgeAge(message)?.content else { continue }
            let event = GestureEvent(fields)
            let key = Declaration.region(of: event)
            if router.picture.note(event, of: key) { updates.request(.drawing) }
            if event.kind == .scroll { noteHandlers(offsets.note(event, of: key)) }
            if let value = event.value, router.picture.isRegionsValue(event, of: key) {
                noteHandlers(values.note(value, of: key, from: event))
            }
            noteHandlers(router.route(event))
        }
    }
}
