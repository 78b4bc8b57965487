import TouchValues

/// One device's way from raw events to gestures, the same for a live device and a recording.
///
/// Events go to the normalizer, and its contacts to the dispatcher. This keeps their time, and runs their timers. In a
/// surface's pipeline for injected touches, an injector makes the contacts instead.
package final class DevicePipeline {
    /// A finger that was held through a suspend is reported again within this, as though it had just landed.
    private static var resumeTime: Interval { .milliseconds(100) }

    /// What events call the device.
    package let id: String
    package let device: DeviceDescription
    /// The next timer of a filter or a gesture.
    package var deadline: Instant { nextTimer }

    package private(set) var calibration: SavedCalibration?
    /// Hears the raw events, for a client that has borrowed the device.
    package var onInput: ((ArraySlice<InputEvent>) -> Void)?

    /// True while this device has a pen in range, and its surface has `pen_priority`.
    private(set) var isSuppressingFingers = false
    /// Called when `isSuppressingFingers` changes.
    var onPenChange: (Instant) -> Void = { _ in }
    /// Makes a change to the arenas of the surface's other devices.
    var neighbours: ((Instant, (Arena) -> Void) -> Void)? {
        get { dispatcher.arena.neighbours }
        set { dispatcher.arena.neighbours = newValue }
    }

    /// What leaves out a touch's second report, if the panel has two nodes.
    var echo: (judge: MouseEcho, isMouse: Bool)? {
        get { dispatcher.echo }
        set { dispatcher.echo = newValue }
    }

    /// What makes the contacts, if they are clients' and no device's.
    let injector: Injector?

    private let output: any EventOutput
    private let log: PipelineLog
    private var normalizer: Normalizer
    private var dispatcher: Dispatcher
    /// The dispatcher's passthrough.
    private var passthrough: Passthrough?
    private var now: Instant
    private var nextTimer = Instant.never
    private var splitFrame = SplitFrame()
    private var ownCounters = Counters()
    private var hasWarnedOfRange = false

    /// With `injecting`, which gives the surface's size, it is a pipeline for injected touches.
    init(
        id: String, device: DeviceDescription, surface: Surface, calibration: SavedCalibration?,
        injecting metrics: SurfaceMetrics? = nil, output: any EventOutput, log: PipelineLog, at time: Instant
    ) {
        self.id = id
        self.device = device
        self.output = output
        self.log = log
        self.calibration = calibration
        injector = metrics.map { _ in Injector() }
        now = time
        (normalizer, dispatcher) = Self.stages(
            for: device, id, on: surface, calibration, metrics, output, log, after: nil)
        passthrough = dispatcher.passthrough
        normalizer.seed(with: device.initialState, at: time)
        isSuppressingFingers = normalizer.isSuppressingFingers
    }

    package var surface: Surface { dispatcher.surface }
    package var settings: SurfaceSettings { dispatcher.settings }
    package var layout: Layout { dispatcher.arena.layout }
    var arena: Arena { dispatcher.arena }
    package var isTouched: Bool { normalizer.isTouched }
    package var isAtRest: Bool { dispatcher.arena.isAtRest && dispatcher.down.isEmpty && deadline == .never }
    package var isTaken: Bool { dispatcher.isTaken }
    package var lastTouch: Instant? { dispatcher.lastLanding }
    package var counters: Counters { ownCounters + Counters(ghosts: normalizer.ghosts) }

    package var summary: DeviceSummary {
        var summary = DeviceSummary()
        (summary.device, summary.name, summary.kind) = (id, device.name, device.kind.rawValue)
        (summary.surface, summary.size) = (surface.name, layout.metrics.size)
        return summary
    }

    /// Whether a finger or a button is down that other programs would keep down if the device were grabbed now.
    /// What is stuck does not count, since it may never lift.
    package func holdsUpGrab(at time: Instant) -> Bool {
        !dispatcher.down.isEmpty || normalizer.isNewlyTouched(at: time)
    }

    /// How many stuck contacts are still down. Those in dead zones are known ghosts, and are left out.
    package func stuckCount(at time: Instant) -> Int {
        dispatcher.stuck.count
            + normalizer.stuckTouches(at: time).count { layout.hit($0)?.region.spec.isDeadZone != true }
    }

    /// What its twin has to be, if the surface asks for one.
    package var twinModel: TwinModel? { passthrough?.model }
    /// Set while there is a twin. The desktop has had what came before from the device itself.
    package var twinOutput: TwinOutput? {
        didSet {
            passthrough?.cancelAll(at: now)
            passthrough?.player.encoder.output = twinOutput
            findDeadline()
        }
    }

    /// Writes the frames that would take the twin's contacts back without a click.
    package func writeTwinEnding(to output: TwinOutput) {
        passthrough?.player.encoder.writeEnding(to: output, normalizer.state)
    }

    /// Has a repair supply the coordinates that this source's touches lack.
    package func use(_ repair: any PositionRepair) { normalizer.repair = repair }

    package func feed(_ events: ArraySlice<InputEvent>) {
        onInput?(events)
        var start = events.startIndex
        while start < events.endIndex {
            if splitFrame.heldSince != nil { settleSplitFrame(nextEventAt: events[start].time) }
            let end = normalizer.consumeFrame(events, from: start)
            passthrough?.note(events[start..<end], withPresses: dispatcher.takesPresses(at: events[start].time))
            if end == events.endIndex || events[end].isKernelReport {
                for index in start..<end { splitFrame.note(events[index]) }
            }
            guard end < events.endIndex else { break }
            let last = events[end]
            if last.is(.dropped) {
                overflow(at: last.time)
            } else if last.isKernelReport {
                advance(to: last.time)
                splitFrame.heldSince = last.time
                findDeadline()
            } else {
                endFrame(at: last.time)
            }
            start = end + 1
        }
        if !hasWarnedOfRange && normalizer.outOfRange > 0 { warnOfRange() }
    }

    func inject(_ touches: [InjectedTouch], of owner: Owner, at time: Instant) throws(ChangeError) {
        advance(to: time)
        defer { findDeadline() }
        try injector?.play(touches, of: owner, at: now, into: dispatcher)
    }

    /// Runs the timers that are due, each at its own time.
    func advance(to time: Instant) {
        while case let next = min(deadline, surface.deadline), next <= time, next != .never { fireTimer(at: next) }
        now = max(now, time)
    }

    // MARK: Changes from outside

    /// Tells a live device's gestures how late their input is being read.
    package func noteClock(_ time: Instant) { dispatcher.arena.fingers.clock = time }

    /// Changes the arena from outside. No timer runs first.
    func changeArena(at time: Instant, _ change: (Arena) -> Void) {
        dispatcher.arena.change(at: time, change)
        findDeadline()
    }

    /// Input was lost. No timer runs, since the lift that would have stopped it may be in what was lost.
    package func interrupt(because reason: CancelReason, at time: Instant) {
        let mayComeBack = reason == .suspend && normalizer.isTouched
        splitFrame = SplitFrame()
        cancelAll(because: reason, at: time)
        normalizer.distrustInput(before: mayComeBack ? now + Self.resumeTime : .zero)
    }

    /// Cancels everything at an orderly end of the input. Unlike `interrupt`, it runs the timers that are due.
    func stop(because reason: CancelReason, at time: Instant) {
        settleSplitFrame()
        advance(to: time)
        cancelAll(because: reason, at: time)
    }

    /// Cancels the contacts that are down at a recording's end. Taps and lifts that wait for a timer go on waiting.
    package func windDown(because reason: CancelReason, at time: Instant) {
        settleSplitFrame()
        advance(to: time)
        normalizer.cancelFingersDown(because: reason, at: now)
        settle()
    }

    func setPenInRangeElsewhere(_ isInRange: Bool, at time: Instant) {
        now = max(now, time)
        normalizer.setPenInRangeElsewhere(isInRange, at: now)
        settle()
    }

    /// Changes the regions. Gestures that the change takes away are cancelled for `reason`.
    func changeLayout(because reason: CancelReason, at time: Instant, _ change: (Layout) -> Void) {
        advance(to: time)
        dispatcher.arena.advance(to: now)
        change(layout)
        if layout.updateModal() {
            surface.modalPauseEnd = now + Thresholds.modalPause
            // The twin comes first, or it would get the contacts that the cancelled gestures let go of.
            passthrough?.cancelAll(at: now)
        }
        dispatcher.arena.isLocked = surface.isLocked
        dispatcher.arena.layoutChanged(because: reason)
        settle()
    }

    /// While a client has taken the device, its touches press only critical regions.
    package func setTaken(_ isTaken: Bool, at time: Instant) {
        guard isTaken != dispatcher.isTaken else { return }
        stop(because: .disabled, at: time)
        dispatcher.isTaken = isTaken
        if isTaken { surface.setIdle(false, at: now) }
    }

    /// Cancels all that a locked surface does not allow.
    func lock(at time: Instant) {
        advance(to: time)
        // The twin comes first, or it would get the contacts that the cancelled gestures let go of.
        passthrough?.cancelAll(at: now)
        dispatcher.arena.advance(to: now)
        dispatcher.arena.isLocked = true
        dispatcher.arena.layoutChanged(because: .locked)
        settle()
    }

    /// Starts afresh on another surface, or on one with other settings or another calibration.
    func move(
        to surface: Surface, calibration: SavedCalibration?, injecting metrics: SurfaceMetrics? = nil, at time: Instant
    ) {
        self.calibration = calibration
        stop(because: .reload, at: time)
        ownCounters = counters
        let former = dispatcher
        (normalizer, dispatcher) = Self.stages(
            for: device, id, on: surface, calibration, metrics, output, log, after: normalizer)
        neighbours = former.arena.neighbours
        passthrough = dispatcher.passthrough
        dispatcher.lastLanding = former.lastLanding
        dispatcher.isTaken = former.isTaken
        passthrough?.player.encoder.output = twinOutput
        (hasWarnedOfRange, isSuppressingFingers) = (false, normalizer.isSuppressingFingers)
    }

    private static func stages(
        for device: DeviceDescription, _ id: String, on surface: Surface, _ calibration: SavedCalibration?,
        _ injected: SurfaceMetrics?, _ output: any EventOutput, _ log: PipelineLog, after predecessor: Normalizer?
    ) -> (Normalizer, Dispatcher) {
        let settings = surface.spec.settings
        let projection = Projection(device, settings.geometry, saved: calibration?.geometry)
        if injected == nil { log.warnOfSetup(of: id, device, projection, settings.filters) }
        let dispatcher = Dispatcher(
            device: id, surface: surface, metrics: injected ?? projection.metrics, output: output, log: log)
        dispatcher.isInjected = injected != nil
        let normalizer = Normalizer(
            device, projection: projection, filters: settings.filters, sink: dispatcher, after: predecessor,
            onOmission: dispatcher.trace.map { trace in { trace.note("a contact is left out: \($0.rawValue)", at: $1) }
            })
        if settings.grab == .regions && injected == nil {
            dispatcher.passthrough = Passthrough(device, on: surface.spec, normalizer, dispatcher.arena)
        }
        return (normalizer, dispatcher)
    }

    @inline(__always) private func endFrame(at time: Instant, isMadeUp: Bool = false) {
        advance(to: time)
        ownCounters.frames += 1
        splitFrame = SplitFrame()
        if isMadeUp { normalizer.endMadeUpFrame(at: now) } else { normalizer.endFrame(at: now) }
        passthrough?.endFrame(at: now)
        findDeadline()
        if isSuppressingFingers != normalizer.isSuppressingFingers {
            isSuppressingFingers.toggle()
            onPenChange(now)
        }
    }

    /// Ends a frame that was held at a `SYN_REPORT` of value 1, unless the next event continues it. None does after a
    /// made-up release, or where the kernel split a long frame at its very end.
    @inline(never) private func settleSplitFrame(nextEventAt next: Instant = .never) {
        guard let time = splitFrame.heldSince.take() else { return }
        findDeadline()
        if !splitFrame.continues(from: time, at: next) {
            endFrame(at: time, isMadeUp: splitFrame.isMadeUpRelease)
        }
    }

    private func cancelAll(because reason: CancelReason, at time: Instant) {
        now = max(now, time)
        dispatcher.cancelAll(because: reason, at: now)
        normalizer.cancelAll(because: reason, at: now)
        injector?.cancelAll(because: reason, at: now, into: dispatcher)
        findDeadline()
    }

    @inline(never) private func fireTimer(at time: Instant) {
        if splitFrame.heldSince != nil && time == deadline { return settleSplitFrame() }
        now = max(now, time)
        if time == dispatcher.deadline {
            dispatcher.fireTimers(at: now)
        } else if time == normalizer.deadline {
            normalizer.fireNextTimer()
        } else if time != passthrough?.deadline {
            surface.fireTimer(at: time)
        }
        settle()
    }

    /// Passes on the contacts that gestures have just let go of.
    private func settle() {
        passthrough?.update(at: now)
        findDeadline()
    }

    /// While a split frame is held, its own timeout is the only deadline, so that no timer runs before that frame.
    private func findDeadline() {
        nextTimer =
            splitFrame.heldSince.map { $0 + SplitFrame.patience }
            ?? min(min(normalizer.deadline, dispatcher.deadline), passthrough?.deadline ?? .never)
    }

    @inline(never) private func overflow(at time: Instant) {
        ownCounters.overflows += 1
        log.warnOfOverflow(on: id)
        interrupt(because: .overflow, at: time)
    }

    private func warnOfRange() {
        hasWarnedOfRange = true
        log.warnOfGhost(on: id, normalizer.projection)
    }
}
