import TouchCore
import TouchValues

/// Feeds a recording to an engine, a step at a time, so that the caller sets the pace.
package final class Playback {
    package static let deviceID = "replay"
    /// A longer silence is taken for a clock that was set forward, as on a board that gets its date from the network.
    private static let longestSilence = Interval.milliseconds(3_600_000)

    /// The engine's time after the last step.
    package private(set) var now: Instant
    package private(set) var isFinished = false
    /// What ended the recording early. Gestures under way were still cancelled.
    package private(set) var failure: Diagnostic?
    package let pipeline: DevicePipeline

    private let recording: Recording
    private let engine: Engine
    private let start: Instant
    /// The next frame, or at the end the events of an unfinished one.
    private var frame: [InputEvent] = []
    private var isLoaded = false
    private var isOutOfEvents = false

    /// The recording's first event is at `start`.
    package init(_ recording: Recording, into engine: Engine, surface: String? = nil, start: Instant = .zero)
        throws(Diagnostic)
    {
        let origin = surface.map { Engine.Origin.assigned(surface: $0) } ?? .chosen
        guard let pipeline = engine.attach(recording.device, as: Self.deviceID, origin: origin, at: start) else {
            let device = recording.device
            throw Diagnostic(
                "no surface takes the recorded \(device.kind.rawValue) \(device.name.quoted); check the region file's 'device', "
                    + "or choose a surface with --surface")
        }
        let (lacks, geometry) = (recording.device.lacksRange, pipeline.settings.geometry)
        guard
            !(recording.isHeaderCutShort
                && ((lacks.x && geometry.rangeX == nil) || (lacks.y && geometry.rangeY == nil)))
        else {
            engine.detach(pipeline, at: start)
            throw Diagnostic(
                "the recording has no device description that gives the ranges of its axes; put what evemu-describe or "
                    + "evtest prints first at its top, or set 'range: {x: [min, max], y: [min, max]}' in the region file"
            )
        }
        pipeline.use(PositionEstimator())
        self.recording = recording
        self.engine = engine
        self.pipeline = pipeline
        self.start = start
        now = start
    }

    /// Whether the next frame has yet to come down a pipe. No step may be taken until it has.
    package var isStarved: Bool {
        load()
        return !isLoaded
    }

    /// When the next step is due. This reads ahead by a frame.
    package var nextTime: Instant {
        load()
        if let last = frame.last { return last.time }
        return isOutOfEvents && pipeline.deadline != .never ? pipeline.deadline : now
    }

    package func step() {
        now = max(now, nextTime)
        if !frame.isEmpty {
            engine.advance(to: now)
            // A reload may have left the recording without a surface.
            if engine.pipelines.contains(where: { $0 === pipeline }) { pipeline.feed(frame[...]) }
            frame.removeAll(keepingCapacity: true)
            isLoaded = false
        } else if !isOutOfEvents {
            isOutOfEvents = true
            pipeline.windDown(because: .deviceRemoved, at: now)
        } else if pipeline.deadline != .never {
            engine.advance(to: now)
        } else {
            engine.detach(pipeline, at: now)
            isFinished = true
        }
    }

    package func runToEnd() {
        while !isFinished { step() }
    }

    private func load() {
        guard !isLoaded else { return }
        isLoaded = true
        defer {
            // The leap counts as a stall, or a held button would repeat for all the years in between.
            if let time = frame.last?.time, time - now > Self.longestSilence { pipeline.noteClock(time) }
        }
        do {
            // A device that never ends its frame must not fill the memory.
            while failure == nil, frame.count < 4096, var event = try recording.next() {
                event.time = start + (event.time - .zero)
                frame.append(event)
                if event.is(.report) || event.is(.dropped) { return }
            }
            isLoaded = !recording.isStarved
        } catch {
            failure = error
        }
    }
}
