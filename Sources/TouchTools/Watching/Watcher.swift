import TouchProtocol
import TouchSystem
import TouchValues

/// A client that shows what it hears.
package final class Watcher {
    package enum Style {
        case lines, json, map
    }

    var onFailure: (CommandError) -> Void = { _ in }

    private let style: Style
    /// The `subscribe` to send, unless everything is wanted.
    private let filter: Request.Operation?
    private let redraw: Timer
    private var connection: PersistentConnection?
    private var screen: Screen?
    /// Makes the mouse, once the daemon has said that this user may send touches.
    private var makeMouse: (() -> TerminalMouse?)?
    private var mouse: TerminalMouse?
    private var map = LiveMap()
    private var failure: CommandError?
    private var isSubscribed = false
    private var hasScrolled = false
    /// Runs that began before the filter was in force.
    private var unwanted: Set<Int> = []

    package init(
        socket: String?, style: Style, filter: Request.Operation?, on loop: EventLoop,
        onConnected: @escaping () -> Void = {}
    )
        throws(CommandError)
    {
        self.style = style
        self.filter = filter
        redraw = try orFail("start") { () throws(SystemError) in try Timer(on: loop) }
        screen = style == .map ? Screen() : nil
        redraw.action = { [unowned self] in
            // Rows move while a list scrolls, and asking once for each picture is often enough.
            if hasScrolled { connection?.send(.inspect, id: "inspect") }
            hasScrolled = false
            screen.map { $0.show(map.draw(columns: $0.size.columns, rows: $0.size.rows)) }
        }
        connection = try orFail("start") { () throws(SystemError) in
            try PersistentConnection(to: socket, on: loop) { [unowned self] event, connection in
                if case .connected = event { onConnected() }
                handle(event, connection)
            }
        }
    }

    /// Shows events until it is interrupted.
    package static func run(socket: String?, style: Style, filter: Request.Operation?) throws(CommandError) {
        let session = try Session()
        let watcher = try Watcher(
            socket: socket, style: style, filter: filter,
            on: session.loop)
        if style == .map {
            watcher.makeMouse = { [unowned watcher] in
                TerminalMouse(on: session.loop) { [unowned watcher] in watcher.touch($0, column: $1, row: $2) }
            }
        }
        watcher.onFailure = { _ in session.stop() }
        session.onSignal = { _ in watcher.scheduleRedraw() }
        // Otherwise `watch | head` would end only at the next touch.
        let reader = try? session.loop.watch(.output, for: []) { _ in session.stop() }
        defer { withExtendedLifetime(reader) {} }
        try session.run()
        try watcher.finish()
    }

    /// Has the map drawn soon, and at most thirty times a second.
    func scheduleRedraw() {
        if screen != nil && redraw.time == .never { redraw.set(after: .milliseconds(33)) }
    }

    package func finish(leavingMap: Bool = false) throws(CommandError) {
        let size = screen?.size
        mouse = nil
        screen = nil
        if let failure { throw failure }
        guard leavingMap, let size else { return }
        let lines = map.draw(columns: size.columns - 1, rows: size.rows - 2).lines(inColor: Descriptor.output.usesColor)
        try Console.write(lines.joined(separator: "\n") + "\n")
    }

    private func handle(_ event: PersistentConnection.Event, _ connection: PersistentConnection) {
        switch event {
        case .connected:
            (isSubscribed, unwanted) = (false, [])
            if style == .map { connection.send(.inspect, id: "inspect") }
            // Only a user who may send touches is told anything but "forbidden".
            if makeMouse != nil { connection.send(.locate(region: ""), id: "rights") }
            connection.send(filter ?? .subscribe(), id: "watch")
            if !regionPatterns.isEmpty && style != .map { connection.send(.status(), id: "regions") }
        case .received(let lines):
            do { try show(lines.compactMap(Message.init).filter(isWanted), connection) } catch {
                failure = error
                onFailure(error)
            }
        case .lost:
            complain("the daemon has gone; reconnecting")
        case .unavailable(let reason):
            complain("\(reason); waiting")
        }
        scheduleRedraw()
    }

    private func touch(_ phase: InjectedTouch.Phase, column: Int, row: Int) {
        guard let size = screen?.size,
            let place = map.place(column: column, row: row, columns: size.columns, rows: size.rows),
            place.isInside || phase != .down
        else { return }
        connection?.send(.touch(InjectedTouch(phase, at: place.point), surface: place.surface), id: "touch")
    }

    private func complain(_ text: String) {
        if style == .map { map.disconnect(saying: text) } else { Console.say("touchd: \(text)") }
    }

    private var regionPatterns: [String] { if case .subscribe(let regions?, _, _) = filter { regions } else { [] } }

    /// Warns of filter names that match no region, since a misspelt one gives no events and no error.
    private func warnOfUnmatchedPatterns(status: JSON) {
        let names = Status(json: status)?.regions.map(\.name) ?? []
        for pattern in regionPatterns where !names.contains(where: Glob(pattern).matches) {
            Console.say(
                "touchd: warning: --region \(pattern.quoted) matches no region; \(Spelling.advice(for: pattern, among: names))"
            )
        }
    }

    private func isWanted(_ message: Message) -> Bool {
        switch message.content {
        case .reply(request: "watch", _): isSubscribed = true
        case .gesture(let event) where filter != nil:
            if !isSubscribed { unwanted.insert(event.id) }
            return !unwanted.contains(event.id)
        case .hello, .reply, .contacts, .notice(.error): break
        case .gesture, .notice, .unknown: return isSubscribed || filter == nil
        }
        return true
    }

    private func show(_ messages: [Message], _ connection: PersistentConnection) throws(CommandError) {
        var text = ByteBuffer()
        let usesColor = Descriptor.output.usesColor
        for message in messages {
            var isReply = false
            switch message.content {
            case .reply("rights", let refusal):
                isReply = true
                mouse = refusal?.code == Refusal.Code.forbidden.rawValue ? nil : mouse ?? makeMouse?()
            // A drag that began outside the panel is refused, and does nothing.
            case .reply("touch", _): isReply = true
            case .reply(_, let refusal?): throw .failure(refusal.message)
            case .reply(let request, nil):
                isReply = true
                if request == "regions" { warnOfUnmatchedPatterns(status: message.fields) }
                if request == "inspect", let inspection = Inspection(json: message.fields) { map.take(inspection) }
            case .notice(.regionsChanged), .notice(.deviceAdded), .notice(.deviceRemoved):
                if style == .map { connection.send(.inspect, id: "inspect") }
            case .notice(.scrolled): hasScrolled = true
            case .gesture(let event) where event.offset != nil: hasScrolled = true
            default: break
            }
            if style == .map && !isReply {
                map.take(message)
            } else if !isReply {
                if style == .json {
                    text.append(bytes: message.line)
                } else {
                    text.append(text: EventLine.describe(message.fields, inColor: usesColor))
                }
                text.append("\n")
            }
        }
        try Console.write(text)
    }
}
