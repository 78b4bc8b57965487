import GestureCore
import GestureEvents
import InputEvents
import Normalizer
import RegionFile
import TouchGeometry
import TouchJSON
import TouchText
import Wire

/// One device's way from raw events to gestures, the same for a live device and a recording.
///
/// `feed` takes events to the normalizer, which calls `receive` with contacts, which go to the arbiter.
package final class DevicePipeline: ContactSink {
    package struct Counters {
        package var frames = 0
        package var overflows = 0
        package var ghosts = 0

        package static func + (left: Counters, right: Counters) -> Counters {
            Counters(
                frames: left.frames + right.frames, overflows: left.overflows + right.overflows,
                ghosts: left.ghosts + right.ghosts)
        }
    }

    /// All that is made afresh when the device gets another surface, or its surface other settings.
    private final class Stages {
        let surface: Surface
        let settings: SurfaceSettings
        let normalizer: Normalizer
        let arbiter: Arbiter
        let trace: Trace?

        init(surface: Surface, for pipeline: DevicePipeline, after old: Stages?) {
            let (device, id) = (pipeline.device, pipeline.id)
            let projection = Projection(device, surface.spec.settings.geometry)
            self.surface = surface
            settings = surface.spec.settings
            trace = pipeline.voice.explain.map { explain in
                Trace(metrics: projection.metrics) { explain("\($0.seconds.precise) \(id) \($1)") }
            }
            normalizer = Normalizer(
                device, projection: projection, filters: settings.filters, sink: pipeline, after: old?.normalizer)
            let layout = Layout(surface.layers, metrics: projection.metrics, surface: surface.name, device: id)
            arbiter = Arbiter(layout: layout, sink: pipeline.output, trace: trace)
        }
    }

    /// What events call the device.
    package let id: String
    package let device: DeviceDescription
    /// Set while contacts outside the regions are passed on.
    @exclusivity(unchecked) package var twin: TwinEncoder?

    private let output: any EventOutput
    private let voice: Voice
    /// Nil only during `init`, since the stages point back here.
    @exclusivity(unchecked) private var stages: Stages?
    @exclusivity(unchecked) private var now: Instant
    @exclusivity(unchecked) private var tally = Counters()
    @exclusivity(unchecked) private var down = ContactSet()
    /// Those of them that keep the surface awake.
    @exclusivity(unchecked) private var wakeful = ContactSet()
    @exclusivity(unchecked) private var showsContacts = false
    @exclusivity(unchecked) private var hasWarnedOfRange = false

    init(
        id: String, device: DeviceDescription, surface: Surface, output: any EventOutput, voice: Voice, at time: Instant
    ) {
        self.id = id
        self.device = device
        self.output = output
        self.voice = voice
        now = time
        move(to: surface)
        stages?.normalizer.seed(with: device.initialState, at: time)
    }

    package var surface: Surface? { stages?.surface }
    package var settings: SurfaceSettings? { stages?.settings }
    package var layout: Layout? { stages?.arbiter.layout }
    package var isTouched: Bool { stages?.normalizer.isTouched ?? false }
    package var isAtRest: Bool { stages?.arbiter.isAtRest == true && down.isEmpty && deadline == .never }
    package var counters: Counters { tally + Counters(ghosts: stages?.normalizer.ghosts ?? 0) }

    /// The next timer of a filter or a gesture.
    package var deadline: Instant { stages.map { min($0.normalizer.deadline, $0.arbiter.deadline) } ?? .never }

    /// The fields of `device_added`.
    package var summary: JSON {
        [
            "device": JSON(id), "name": JSON(device.name), "kind": JSON(device.kind.rawValue),
            "surface": JSON(surface?.name), "size": JSON(layout?.metrics.size),
        ]
    }

    package func feed(_ events: ArraySlice<InputEvent>) {
        guard let stages else { return }
        let (normalizer, twin) = (stages.normalizer, twin)
        var start = events.startIndex
        while start < events.endIndex {
            let end = normalizer.consumeFrame(events, from: start)
            if let twin { for event in events[start..<end] { twin.note(event, normalizer) } }
            guard end < events.endIndex else { break }
            if events[end].is(.report) {
                advance(to: events[end].time)
                tally.frames &+= 1
                normalizer.endFrame(at: now)
                twin?.endFrame(normalizer)
            } else {
                tally.overflows += 1
                voice.warn(
                    "\(id): input came faster than it was read, and some was lost; the touches under way are cancelled")
                interrupt(because: .overflow, at: events[end].time)
            }
            start = end + 1
        }
        if !hasWarnedOfRange && normalizer.outOfRange > 0 {
            hasWarnedOfRange = true
            voice.warnOfGhost(on: id, normalizer.projection)
        }
    }

    /// Input was lost. No timer runs, since the lift that would have stopped it may be in what was lost.
    package func interrupt(because reason: CancelReason, at time: Instant) {
        now = max(now, time)
        stages?.arbiter.cancelAll(because: reason, at: now)
        stages?.normalizer.interrupt(because: reason, at: now)
    }

    /// Runs the timers that are due, each at its own time.
    package func advance(to time: Instant) {
        guard let stages else { return }
        while true {
            let (filter, gesture, idle) = (
                stages.normalizer.deadline, stages.arbiter.deadline, stages.surface.idleDeadline
            )
            let next = min(filter, gesture, idle)
            guard next <= time && next != .never else { break }
            now = max(now, next)
            if next == gesture {
                stages.arbiter.advance(to: now)
            } else if next == filter {
                stages.normalizer.fireTimers()
            } else {
                stages.surface.setIdle(true, at: next)
            }
        }
        now = max(now, time)
    }

    package func receive(_ frame: borrowing ContactFrame) {
        guard let stages else { return }
        stages.arbiter.apply(frame)
        var passing = ContactSet()
        if frame.changesCount {
            showsContacts = output.wantsContacts
            down.subtract(frame.lifted.union(frame.cancelled))
            let gone = wakeful.subtracting(down)
            for number in frame.landed { down.insert(number) }
            wakeful.subtract(gone)
            if !gone.isEmpty { stages.surface.releaseContacts(gone.count, at: frame.time) }
            for number in frame.landed where land(number, frame.contacts[number], stages, at: frame.time) {
                passing.insert(number)
            }
        }
        if showsContacts { output.show(frame, down: down, on: id) }
        twin?.note(frame, passing: passing, stages.normalizer)
    }

    /// Returns whether the contact is one for the twin.
    private func land(_ number: Int, _ contact: Contact, _ stages: Stages, at time: Instant) -> Bool {
        let layout = stages.arbiter.layout
        let region = layout.hit(contact.position)?.region
        stages.trace?.landed(number, at: contact.position, in: layout, at: time)
        if let region, layout.regions[region].spec.isDeadZone { return false }
        wakeful.insert(number)
        guard stages.surface.admitContact(at: time) else {
            stages.trace?.note("contact \(number) is swallowed: it wakes the surface", at: time)
            return false
        }
        guard let region else { return true }
        stages.arbiter.land(number, contact, on: region)
        return layout.regions[region].spec.passesThrough
    }

    // MARK: Changes from outside

    /// Cancels the contacts that are down. What is only waiting for a timer goes on waiting.
    func cancelContacts(because reason: CancelReason, at time: Instant) {
        advance(to: time)
        stages?.normalizer.cancelContacts(because: reason, at: now)
    }

    func cancelEverything(because reason: CancelReason, at time: Instant) {
        advance(to: time)
        stages?.arbiter.cancelAll(because: reason, at: now)
        stages?.normalizer.cancelEverything(because: reason, at: now)
    }

    /// Takes up the surface's current regions.
    func relayout(because reason: CancelReason, at time: Instant) {
        guard let stages else { return }
        advance(to: time)
        stages.arbiter.advance(to: now)
        let layout = Layout(
            stages.surface.layers, metrics: stages.arbiter.layout.metrics, surface: stages.surface.name, device: id)
        stages.arbiter.adopt(layout, cancellingOthersAs: reason)
    }

    /// Everything must have been cancelled.
    func move(to surface: Surface) {
        tally = counters
        let replacement = Stages(surface: surface, for: self, after: stages)
        (stages, hasWarnedOfRange) = (replacement, false)
        voice.warnOfSetup(of: id, device, replacement.normalizer.projection, replacement.settings.filters)
    }
}
