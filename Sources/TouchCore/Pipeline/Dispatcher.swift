import TouchValues

/// Decides where each of a device's contacts goes: to the arena, on to the twin, to both, or nowhere.
final class Dispatcher: ContactSink {
    let surface: Surface
    /// The surface's settings when this dispatcher was made. A reload that changes them makes a new dispatcher.
    let settings: SurfaceSettings
    let arena: Arena
    /// What passes contacts on to the twin, under `grab: regions`.
    var passthrough: Passthrough?
    private(set) var down = ContactSet()
    /// The contacts that have been cancelled as stuck outside dead zones, and that the device has yet to lift.
    private(set) var stuck = ContactSet()

    /// Whether a client has taken the device, so that its touches press only critical regions.
    var isTaken = false
    /// Whether its contacts come from programs, which never touch twice by mistake.
    var isInjected = false
    /// When a contact last landed outside dead zones.
    var lastLanding: Instant?

    /// What leaves out a touch's second report, if the panel has two nodes on this surface.
    var echo: (judge: MouseEcho, isMouse: Bool)?

    private let device: String
    private let output: any EventOutput
    let trace: Trace?
    /// The contacts whose cancellation has been explained, and has yet to come in a frame.
    private var explained = ContactSet()
    private var stuckDetector: StuckDetector
    /// The contacts that keep the surface awake, which are all but echoes and those in dead zones.
    private var keepingAwake = ContactSet()
    /// The contacts that belong to the waking touch.
    private var swallowed = ContactSet()
    private var showsContacts = false
    /// Whose region each contact landed on.
    private var owners = ContactTable<Owner?>(repeating: nil)
    private var landingTimes = ContactTable<Instant>(repeating: .zero)
    /// The last landing of a real finger that a modal region has taken.
    private var modalLanding: (modal: Region, position: SurfacePoint, time: Instant)?

    init(device: String, surface: Surface, metrics: SurfaceMetrics, output: any EventOutput, log: PipelineLog) {
        self.device = device
        self.surface = surface
        self.output = output
        settings = surface.spec.settings
        stuckDetector = StuckDetector(limit: settings.filters.stuckAfter, metrics)
        trace = log.explain.map { explain in
            Trace(metrics: metrics) { explain("\($0.seconds.precise) \(device) \($1)") }
        }
        arena = Arena(
            layout: Layout(surface.lists, metrics: metrics, surface: surface.name, device: device), sink: output,
            trace: trace)
    }

    var deadline: Instant { min(arena.deadline, stuckDetector.deadline) }
    /// Whether the device's buttons may reach the twin.
    func takesPresses(at time: Instant) -> Bool { !surface.isLocked && !isTaken && !surface.swallows(at: time) }

    func receive(_ frame: borrowing ContactFrame) {
        if let trace { explainCancellations(in: frame, to: trace) }
        stuckDetector.follow(frame)
        arena.apply(frame)
        passthrough?.apply(frame)
        if frame.changesCount { releaseAndLand(frame) }
        if showsContacts { output.show(frame, down: down, owners: owners, on: device) }
    }

    /// Runs the gestures' timers that are due, and then cancels the contacts that are stuck.
    func fireTimers(at time: Instant) {
        arena.advance(to: time)
        guard stuckDetector.deadline <= time else { return }
        let found = stuckDetector.takeStuck(at: time, timedUntil: arena.timingEnd)
        guard !found.isEmpty else { return }
        var frame = ContactFrame()
        frame.begin(at: time)
        for number in down { frame.contacts[number].position = stuckDetector.position(of: number) }
        for number in found { frame.cancel(number, because: .stuck) }
        let counted = found.intersection(keepingAwake)
        receive(frame)
        stuck = stuck.union(counted)
    }

    /// Cancels every gesture at once. The frame that cancels the contacts follows.
    func cancelAll(because reason: CancelReason, at time: Instant) {
        for number in down { trace?.cancelled(number, because: reason, at: time) }
        explained = down
        arena.cancelAll(because: reason, at: time)
        passthrough?.cancelAll(at: time)
    }

    private func explainCancellations(in frame: borrowing ContactFrame, to trace: Trace) {
        for number in frame.cancelled.intersection(down).subtracting(explained) {
            trace.cancelled(number, because: frame.reasons[number], at: frame.time)
        }
        explained.subtract(frame.cancelled)
    }

    @inline(never) private func releaseAndLand(_ frame: borrowing ContactFrame) {
        showsContacts = output.wantsContacts
        down.subtract(frame.lifted.union(frame.cancelled))
        stuck.subtract(frame.lifted.union(frame.cancelled))
        let gone = keepingAwake.subtracting(down)
        keepingAwake.subtract(gone)
        if !gone.isEmpty {
            surface.releaseContacts(gone.count, swallowed: gone.intersection(swallowed).count, at: frame.time)
        }
        swallowed.subtract(gone)
        for number in frame.landed {
            down.insert(number)
            landingTimes[number] = frame.time
            land(number, of: frame)
        }
    }

    private func land(_ number: Int, of frame: borrowing ContactFrame) {
        let (layout, contact, time) = (arena.layout, frame.contacts[number], frame.time)
        let hit = layout.hit(contact.position)
        let region = hit?.region
        owners[number] = region?.owner
        trace?.landed(number, contact, in: layout, at: time)
        if region?.spec.isDeadZone == true { return }
        if let echo, !echo.judge.admits(landingAt: time, onMouse: echo.isMouse) {
            trace?.note("contact \(number) is left out: the panel's other node reports the same touch", at: time)
            return
        }
        keepingAwake.insert(number)
        lastLanding = time
        let isSwallowed = !surface.admitContact(at: time)
        if isSwallowed { swallowed.insert(number) }
        arena.isLocked = surface.isLocked
        if let obstacle = obstacle(to: region, at: contact.position, isSwallowed: isSwallowed, at: time) {
            if let region, region.isCritical {
                surface.landings.count(hit)
                arena.land(number, contact, on: region)
            } else {
                trace?.note("contact \(number) \(obstacle)", at: time)
            }
            return
        }
        surface.landings.count(hit)
        if let modal = layout.modal, !isInjected { modalLanding = (modal, contact.position, time) }
        let arenaContact = region.map {
            arena.land(number, contact, on: $0, mayBeSplitThumb: mayBeSplitThumb(contact, in: frame))
        }
        guard let passthrough, case let passing = region?.spec.passthrough, passing != .never else { return }
        passthrough.land(number, contact, wantedBy: passing == .unclaimed ? arenaContact : nil, at: time)
    }

    /// Why a landing can reach nothing but a critical region, in the words of `--explain`. Nil if it can.
    private func obstacle(to region: Region?, at point: SurfacePoint, isSwallowed: Bool, at time: Instant)
        -> StaticString?
    {
        if isSwallowed { return "is swallowed: it wakes the surface" }
        if isTaken { return "goes nowhere: a client has borrowed the device" }
        if time < surface.modalPauseEnd { return "is ignored: a modal region has only just appeared" }
        if let last = modalLanding, last.modal !== arena.layout.modal, time - last.time < Thresholds.doubleTap.time,
            !(point - last.position).length.exceeds(arena.layout.metrics.points(Thresholds.doubleTap.distance))
        {
            return "is ignored: it repeats the tap that has closed a modal region"
        }
        if region == nil && arena.layout.modal != nil { return "goes nowhere: it is outside the modal region" }
        return surface.isLocked && region?.worksWhileLocked != true ? "goes nowhere: the surface is locked" : nil
    }

    /// True if a finger lands close to one that has been down for a while. Only located fingers count:
    /// those that a pad only counts all lie on one spot, and neither a pen nor a contact in a dead zone is a thumb.
    private func mayBeSplitThumb(_ contact: Contact, in frame: borrowing ContactFrame) -> Bool {
        guard contact.isLocated && contact.tool == .finger else { return false }
        for number in keepingAwake where frame.contacts[number].isLocated && frame.contacts[number].tool == .finger {
            guard frame.time - landingTimes[number] >= Thresholds.splitThumbAge else { continue }
            let distance = (frame.contacts[number].position - contact.position).length
            if !distance.exceeds(arena.layout.metrics.points(Thresholds.splitThumbDistance)) { return true }
        }
        return false
    }
}
