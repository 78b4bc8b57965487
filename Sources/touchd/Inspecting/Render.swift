import TouchCore
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

extension Command {
    static var render: Command {
        Command(
            "render", "Draw a region file as an SVG picture",
            details: """
                Frames are dashed, hit shapes filled, hit_slop is a halo, and dead zones are hatched. With a recording,
                each landing and its path has the colour of the region that got it, or grey if none did, and lists are
                drawn as the recording leaves them.
                """,
            options: [
                .config, Option("replay", "REC", "Also draw the touches of this recording"), .surface, .size, .enable,
                .disable, Option("all", nil, "Draw disabled regions too"),
            ],
            examples: [
                "touchd render --config panel.yaml --replay misses.evemu > panel.svg": "See where people really press"
            ], run: draw)
    }

    private static func draw(_ arguments: Arguments) throws(CommandError) {
        let configuration = try arguments.switching(arguments.configuration())
        let showsAll = arguments.has("all")
        guard let path = arguments["replay"] else {
            return try Console.write(SVG(try arguments.layout(of: configuration), showingDisabled: showsAll).text())
        }
        guard !arguments.has("size") else {
            throw .usage("--size cannot go with --replay, whose device gives the size")
        }
        let surface = try arguments.surfaceName(in: configuration)

        let collector = StrokeCollector()
        let engine = Engine(configuration, output: collector, log: PipelineLog(warn: Log().warning))
        try reportingFirst(on: path) { () throws(Diagnostic) in
            let playback = try Playback(
                Recording.read(from: Recording.file(at: path), at: path), into: engine, surface: surface)
            collector.layout = playback.pipeline.layout
            playback.runToEnd()
            if let failure = playback.failure { throw failure }
        }
        try Console.write(
            collector.layout.map { SVG($0, showingDisabled: showsAll).text(with: collector.strokes) } ?? "")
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
