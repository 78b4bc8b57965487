import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchValues

/// An engine on virtual time. Its usual panel is 1000 x 600 points, and has five of them to the millimetre.
package final class Rig {
    package static let panel = DeviceDescription.panel(named: "Test Panel", width: 1000, height: 600)

    package let log = EventLog()
    package let engine: Engine
    package private(set) var warnings: [String] = []
    package private(set) var explanations: [String] = []

    /// `settings` are more lines for the region file.
    package init(_ regions: String, settings: String = "size: [1000, 600]") throws {
        var listener: Rig?
        let pipelineLog = PipelineLog(
            warn: { listener?.warnings.append($0) }, explain: { listener?.explanations.append($0) })
        engine = Engine(try Self.configuration(regions, settings: settings), output: log, log: pipelineLog)
        listener = self
    }

    package static func configuration(_ regions: String, settings: String = "size: [1000, 600]") throws -> Configuration
    {
        try RegionFile.parse(Array("\(settings)\nregions: [\(regions)]".utf8)).0
    }

    /// Plays events as a recording, to its end. Returns the whole log, and any broken promise of the stream.
    package func play(_ events: [InputEvent], on device: DeviceDescription = panel) throws -> [String] {
        let text = EvemuWriter.header(for: device) + events.map(EvemuWriter.line).joined()
        try Playback(Recording(bytes: Array(text.utf8)), into: engine).runToEnd()
        return log.lines + log.violations + log.running.map { "run \($0) never ended" }
    }

    /// Plays steps, and calls `action` once those up to `milliseconds` have been fed.
    package func play(_ steps: [Step], at milliseconds: Int32, _ action: (Instant) throws -> Void) throws -> [String] {
        let (events, time) = (steps.events, Instant.zero + .milliseconds(milliseconds))
        let pipeline = engine.attach(Self.panel, as: "panel", origin: .chosen, at: .zero)
        pipeline?.feed(events.prefix { $0.time <= time })
        engine.advance(to: time)
        try action(time)
        pipeline?.feed(events.drop { $0.time <= time })
        engine.advance(to: .zero + .milliseconds(60_000))
        return log.lines + log.violations
    }
}

/// The log of one region, `pad`, that covers the panel and has these gestures.
package func play(gestures: String, _ steps: [Step], settings: String = "") throws -> [String] {
    try Rig("{name: pad, gestures: [\(gestures)]}", settings: "size: [1000, 600]\n" + settings).play(steps.events)
}

package func play(regions: String, _ steps: [Step]) throws -> [String] { try Rig(regions).play(steps.events) }

/// A small generator that gives the same numbers on every machine (SplitMix64).
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9e37_79b9_7f4a_7c15
        var mixed = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
        mixed = (mixed ^ mixed >> 27) &* 0x94d0_49bb_1331_11eb
        return mixed ^ mixed >> 31
    }

    package mutating func number(_ range: ClosedRange<Int32>) -> Int32 {
        range.lowerBound + Int32(next() % UInt64(range.count))
    }
    package mutating func pick<Choice>(_ choices: Choice...) -> Choice { choices[Int(next() % UInt64(choices.count))] }
}

extension DevicePipeline {
    package func feed(_ events: some Sequence<InputEvent>) {
        feed(ArraySlice(events))
    }
}

extension Engine {
    @discardableResult
    package func setRegions(
        _ specs: [RegionSpec], on surface: Surface, parent: String? = nil, by owner: Owner, user: UInt32? = nil,
        at time: Instant
    ) throws(ChangeError) -> [Notice] {
        let regions = ClientRegions(specs, under: parent, on: surface.spec)
        return try setRegions(regions, on: surface, by: owner, user: user, at: time)
    }

    /// Gives a client these regions on the first surface.
    package func setRegions(_ node: JSON, by owner: Owner, at time: Instant) throws {
        try setRegions(RegionFile.parse(regions: node, for: surfaces[0].spec), on: surfaces[0], by: owner, at: time)
    }
}
