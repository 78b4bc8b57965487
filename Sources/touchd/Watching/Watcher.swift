import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// A client that shows what it hears.
final class Watcher {
    enum Style {
        case lines, json, map
    }

    var onFailure: (CommandError) -> Void = { _ in }

    private let style: Style
    private let filter: JSON
    private let regionPatterns: [String]
    private let redraw: Timer
    private var connection: PersistentConnection?
    private var screen: Screen?
    private var map = LiveMap()
    private var failure: CommandError?
    private var isSubscribed = false
    /// Runs that began before the filter was in force.
    private var unwanted: Set<Int64> = []

    /// `filter` holds the fields of `subscribe`.
    init(
        socket: String?, style: Style, filter: JSON, regionPatterns: [String] = [], on loop: EventLoop,
        onConnected: @escaping () -> Void = {}
    )
        throws(CommandError)
    {
        self.style = style
        self.filter = filter
        self.regionPatterns = regionPatterns
        redraw = try orFail("start") { () throws(SystemError) in try Timer(on: loop) }
        screen = style == .map ? Screen() : nil
        redraw.action = { [unowned self] in
            screen.map { $0.show(map.draw(columns: $0.size.columns, rows: $0.size.rows)) }
        }
        connection = try orFail("start") { () throws(SystemError) in
            try PersistentConnection(to: socket, on: loop) { [unowned self] event, connection in
                if case .connected = event { onConnected() }
                handle(event, connection)
            }
        }
    }

    /// At most thirty times a second.
    func scheduleRedraw() {
        if screen != nil && redraw.time == .never { redraw.set(after: .milliseconds(33)) }
    }

    func finish(leavingMap: Bool = false) throws(CommandError) {
        let size = screen?.size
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
            if style == .map { connection.send(["op": "inspect"]) }
            connection.send(["op": "subscribe", "request": "watch"] + filter)
            if !regionPatterns.isEmpty && style != .map { connection.send(["op": "status", "request": "regions"]) }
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

    private func complain(_ text: String) {
        if style == .map { map.disconnect(saying: text) } else { Console.say("touchd: \(text)") }
    }

    /// A misspelt name would otherwise look like a panel that nobody touches.
    private func warnOfUnmatchedPatterns(status: Node) {
        let names = status["regions"]?.items?.compactMap { $0["name"]?.string } ?? []
        for pattern in regionPatterns where !names.contains(where: Glob(pattern).matches) {
            Console.say(
                "touchd: warning: --region \(pattern.quoted) matches no region; \(Spelling.advice(for: pattern, among: names))"
            )
        }
    }

    private func isWanted(_ message: Message) -> Bool {
        if message.fields["request"]?.string == "watch" { isSubscribed = true }
        guard filter.text != "{}" && !["hello", "reply", "contacts"].contains(message.type) else { return true }
        guard let id = message.fields["id"]?.integer else { return isSubscribed || message.type == "error" }
        if !isSubscribed { unwanted.insert(id) }
        return !unwanted.contains(id)
    }

    private func show(_ messages: [Message], _ connection: PersistentConnection) throws(CommandError) {
        var text = ByteBuffer()
        let usesColor = Descriptor.output.usesColor
        for message in messages {
            if let refusal = message.refusal { throw .failure(refusal) }
            if message.fields["request"]?.string == "regions" { warnOfUnmatchedPatterns(status: message.fields) }
            if style == .map {
                map.take(message.fields)
                if ["regions_changed", "device_added", "device_removed"].contains(message.type) {
                    connection.send(["op": "inspect"])
                }
            } else if message.type != "reply" {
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
