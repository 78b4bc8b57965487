import TouchCore
import TouchRecordings
import TouchSystem
import TouchValues

extension SVG {
    /// The regions as a recording leaves them, with its touches.
    package static func text(
        ofRecording path: String, _ configuration: Configuration, surface: String?, showingDisabled: Bool
    ) throws(CommandError) -> String {
        let collector = StrokeCollector()
        let engine = Engine(configuration, output: collector, log: PipelineLog(warn: Log().warning))
        try reportingFirst(on: path) { () throws(Diagnostic) in
            let playback = try Playback(
                Recording.read(from: Recording.file(at: path), at: path), into: engine, surface: surface)
            collector.layout = playback.pipeline.layout
            playback.runToEnd()
            if let failure = playback.failure { throw failure }
        }
        return collector.layout.map { SVG($0, showingDisabled: showingDisabled).text(with: collector.strokes) } ?? ""
    }
}

private final class StrokeCollector: EventOutput {
    let wantsContacts = true
    var layout: Layout?
    private(set) var strokes: [Stroke] = []
    private var strokeOfContact: [Int: Int] = [:]

    func nextID() -> Int64 { 0 }
    func send(_ event: GestureEvent, from label: GestureLabel) {}
    func send(_ notice: Notice, at time: Instant) {}

    func show(
        _ frame: borrowing ContactFrame, down: ContactSet, owners: borrowing ContactTable<Owner?>, on device: String
    ) {
        for number in frame.moved {
            if let index = strokeOfContact[number] { strokes[index].points.append(frame.contacts[number].position) }
        }
        for number in frame.landed {
            let landing = frame.contacts[number].position
            strokeOfContact[number] = strokes.count
            strokes.append(Stroke(landing: landing, region: layout?.hit(landing)?.region.index))
        }
    }
}
