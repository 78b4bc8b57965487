import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// Carries out the bindings that events set off.
final class BindingRunner {
    /// The id of a `status` whose regions are to be checked against the bindings.
    static let statusRequest = "regions"

    let backlight: BacklightGuard

    private let file: String
    /// What every command gets, so that a command such as `touchd lock` finds the same daemon.
    private let variables: [String: String]
    private let injector: InputInjector
    private let log: Log
    private var entries: [(binding: Binding, commands: CommandQueue)] = []
    /// The devices by id. A `click` action uses a device's size to place the pointer.
    private var devices: [String: DeviceSummary] = [:]
    /// The surfaces as they were last seen. They are kept while the daemon is away.
    private var surfaces: [SurfaceSummary] = []
    private var isConnected = false
    /// The last event of each gesture under way, by its id.
    private var running: [Int: Message] = [:]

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

    /// For when the daemon goes, or this program ends. A binding that stops a machine on `cancelled` has to run then.
    func loseDaemon() {
        isConnected = false
        let runs = running.sorted { $0.key < $1.key }
        handle(runs.compactMap { $0.value.cancelled(because: "disconnected") })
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
            case .gesture(let event): running[event.id] = event.endsRun ? nil : message
            case .notice, .contacts, .unknown: break
            }
            let isOver = finished.contains(message.fields["id"]?.integer)
            for index in entries.indices { fire(index, for: message, isOver: isOver) }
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
                    if binding.matches(for: message.fields) > 0 {
                        backlight.set(as: binding, for: message, surfaces: surfaces)
                    }
                    if isNew { fire(index, for: message, isOver: false) }
                }
            }
        }
    }

    /// `isOver` is whether the end of the message's run has been read.
    private func fire(_ index: Int, for message: Message, isOver: Bool) {
        var count = entries[index].binding.matches(for: message.fields)
        let (binding, commands) = entries[index]
        let (expiry, now) = (binding.expiry(of: message), Clock.now)
        guard now <= expiry else {
            if count > 0 { log.warning("\(commands.place): \(message.expiryWarning(at: now))") }
            if let cancellation = message.lateCancellation { fire(index, for: cancellation, isOver: true) }
            return
        }
        count = entries[index].binding.cooled(count, at: message.fields)
        if binding.takesAsRepeat(message.fields) {
            let isBusy = commands.child != nil || (binding.needsUinput && injector.isBusy)
            count = isOver || isBusy ? 0 : min(count, 1)
        }
        guard count > 0 else { return }
        var copy = binding
        let standIn = message.lateCancellation.flatMap { copy.matches(for: $0.fields) > 0 ? $0 : nil }
        backlight.set(as: binding, for: message, surfaces: surfaces)
        for _ in 0..<(binding.needsUinput ? min(count, 256) : 0) {
            let end = standIn == nil ? expiry : .never
            if let button = binding.click { injector.click(button, at: place(of: message, for: binding), before: end) }
            for chord in binding.chords { injector.press(chord, before: end) }
        }
        guard !binding.command.isEmpty else { return }
        let job = CommandQueue.Job(
            environment: environment(for: message), expiry: expiry, lateEnvironment: standIn.map(environment))
        commands.add(job, count: count)
    }

    private func environment(for message: Message) -> [String: String] {
        Binding.environment(for: message.fields, line: message.line).merging(variables) { $1 }
    }

    /// Where on the desktop an event happened. Nil unless that was on a screen.
    private func place(of message: Message, for binding: Binding) -> UnitPoint? {
        guard case .gesture(let event) = message.content, let device = devices[event.device],
            device.kind != DeviceKind.touchpad.rawValue
        else { return nil }
        return binding.placement(of: device.surface).onDesktop(Rect(size: device.size).unitPoint(of: event.global))
    }

    /// Warns of region names that match nothing, since a misspelt one gives no events and no error.
    private func warnOfMistakes(in status: Status) {
        let names = status.regions.map(\.name)
        for (binding, commands) in entries {
            for pattern in binding.regions where !names.contains(where: Glob(pattern).matches) {
                let advice = Spelling.advice(for: pattern, among: Array(names.prefix(500)))
                log.warning("\(commands.place): the daemon has no region \(pattern.quoted); \(advice)")
            }
        }
    }
}
