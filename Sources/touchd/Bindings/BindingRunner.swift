import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// Carries out the bindings that events set off.
final class BindingRunner {
    /// The id of a `status` whose regions are to be checked against the bindings.
    static let statusRequest = "regions"
    /// In seconds. The end of the press may be waiting, unread, behind a repeat that is older.
    private static let repeatLifetime = 0.5

    let backlight: BacklightGuard

    private let file: String
    /// What every command gets, so that a command such as `touchd lock` finds the same daemon.
    private let variables: [String: String]
    private let injector: InputInjector
    private let log: Log
    private var entries: [(binding: Binding, commands: CommandQueue)] = []
    /// By their ids, for a click to find its place by.
    private var devices: [String: DeviceSummary] = [:]
    /// As they were last seen, also while the daemon is away.
    private var surfaces: [SurfaceSummary] = []
    private var isConnected = false

    init(file: String, socket: String?, on loop: EventLoop, log: Log) throws(SystemError) {
        variables = socket.map { ["TOUCHD_SOCKET": $0] } ?? [:]
        backlight = BacklightGuard(log: log)
        (self.file, self.log, injector) = (file, log, try InputInjector(on: loop, log: log))
    }

    /// A command that stays keeps its queue, so that it still runs only once at a time.
    func replaceBindings(with bindings: [Binding]) throws(Failure) {
        try injector.prepare(for: bindings)
        var old = Dictionary(grouping: entries.reversed().map(\.commands), by: \.command)
        entries = bindings.map { binding in
            let commands = old[binding.command]?.popLast() ?? CommandQueue(binding.command, log: log)
            commands.place = "\(file.printable):\(binding.line)"
            return (binding, commands)
        }
        if backlight.prepare(for: bindings) && isConnected { runForStates(after: surfaces) }
    }

    func loseDaemon() {
        isConnected = false
        backlight.turnOn()
    }

    /// Takes all the lines that were read together, since the last may end a press that the first repeats.
    func handle(_ messages: [Message]) {
        var finished: Set<Int64?> = []
        for event in messages.map(\.fields) where ["ended", "cancelled"].contains(event["phase"]?.string) {
            finished.insert(event["id"]?.integer)
        }
        for message in messages {
            let before = surfaces
            surfaces.follow(message)
            defer { backlight.check(after: message, surfaces: surfaces) }
            switch message.content {
            case .hello(let hello):
                devices = Dictionary(hello.devices.map { ($0.device, $0) }) { first, _ in first }
                for index in entries.indices { entries[index].binding.forgetRuns() }
                isConnected = true
                runForStates(after: before)
                continue
            case .reply(let request, let refusal):
                if request == Self.statusRequest && refusal == nil {
                    Status(json: message.fields).map(warnOfMistakes)
                }
                continue
            case .notice(.deviceAdded(let device)): devices[device.device] = device
            case .gesture, .notice, .contacts, .unknown: break
            }
            let age = Clock.now.seconds - (message.fields["time"]?.number ?? 0)
            let isLate = finished.contains(message.fields["id"]?.integer) || age > Self.repeatLifetime
            for index in entries.indices { fire(index, for: message, isLate: isLate) }
        }
    }

    func reapChildren() {
        while let (child, outcome) = ChildProcess.reap() {
            entries.first { $0.commands.child == child }?.commands.childEnded(outcome)
        }
    }

    /// Sets the backlight for the state that each surface is in. Other actions run only for a state that has changed.
    private func runForStates(after earlier: [SurfaceSummary]) {
        var states: [(notice: Notice, isNew: Bool)] = []
        for surface in surfaces {
            let old = earlier.first { $0.name == surface.name } ?? surface
            states.append((surface.activity.notice(of: surface.name), surface.activity != old.activity))
            guard surface.isLocked || old.isLocked else { continue }
            let lock = surface.isLocked ? Notice.locked(surface: surface.name) : .unlocked(surface: surface.name)
            states.append((lock, surface.isLocked != old.isLocked))
        }
        // The darkest state comes last, so that it is the one that stays.
        for kind in [Notice.Kind.unlocked, .wake, .locked, .dim, .idle] {
            for (notice, isNew) in states where notice.kind == kind {
                guard let message = Message(line: notice.line(at: Clock.now).dropLast()) else { continue }
                for index in entries.indices {
                    // A copy, so that the backlight neither waits for a cooldown nor starts one.
                    var binding = entries[index].binding
                    if let level = binding.backlight, binding.matches(for: message.fields) > 0 {
                        backlight.set(level, for: message)
                    }
                    if isNew { fire(index, for: message, isLate: false) }
                }
            }
        }
    }

    private func fire(_ index: Int, for message: Message, isLate: Bool) {
        var count = entries[index].binding.firings(for: message.fields)
        let (binding, commands) = entries[index]
        if binding.takesAsRepeat(message.fields) {
            let isBusy = commands.child != nil || (binding.needsUinput && injector.isBusy)
            count = isLate || isBusy ? 0 : min(count, 1)
        }
        guard count > 0 else { return }
        if let level = binding.backlight { backlight.set(level, for: message) }
        for _ in 0..<(binding.needsUinput ? min(count, 256) : 0) {
            if let button = binding.click { injector.click(button, at: place(of: message)) }
            for chord in binding.chords { injector.press(chord) }
        }
        guard !binding.command.isEmpty else { return }
        let environment = Binding.environment(for: message.fields, line: message.line)
        commands.add(environment.merging(variables) { $1 }, count: count)
    }

    /// Nil unless it happened on a screen.
    private func place(of message: Message) -> UnitPoint? {
        guard case .gesture(let event) = message.content, let device = devices[event.device],
            device.kind != DeviceKind.touchpad.rawValue
        else { return nil }
        return Rect(size: device.size).unitPoint(of: event.global)
    }

    /// A misspelt name would otherwise look like a panel that nobody touches.
    private func warnOfMistakes(in status: Status) {
        let names = status.regions.map(\.name)
        for (binding, commands) in entries {
            if binding.backlight == .percent(0) && !binding.namesPlace && status.surfaces.count > 1 {
                log.warning(
                    "\(commands.place): any surface can darken the screen, while the screen's own still takes touches; "
                        + "add its 'surface' to 'when'")
            }
            for pattern in binding.regions where !names.contains(where: Glob(pattern).matches) {
                let advice = Spelling.advice(for: pattern, among: Array(names.prefix(500)))
                log.warning("\(commands.place): the daemon has no region \(pattern.quoted); \(advice)")
            }
        }
    }
}
