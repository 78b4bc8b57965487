// Usage: touchd-bench [SCENARIO [ROUNDS]]
// Takes frames from raw events to a client's queue or a twin's, and prints nanoseconds and allocations per frame as JSON.
import CAllocationCount
import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

/// What the daemon does for one client, short of the system call.
final class Sink: EventOutput {
    private(set) var lines = 0
    private var line = ByteBuffer()
    private var outbox = Outbox()
    private var filter = RunFilter()
    private var lastID: Int64 = 0

    func nextID() -> Int64 {
        lastID += 1
        return lastID
    }

    func send(_ event: GestureEvent, from label: GestureLabel) {
        guard filter.admits(event, from: label, to: .client(1)) else { return }
        lines += 1
        line.removeAll()
        line.append(event, from: label, at: event.time)
        if event.phase == .changed {
            outbox.add(line, changing: event.id)
        } else {
            outbox.add(line, ending: event.endsRun ? event.id : nil)
        }
    }

    func send(_ notice: Notice, at time: Instant) {}
    func flush() { outbox.remove(sent: outbox.bytes.count) }
}

struct Scenario {
    var name: String
    var regions: String
    /// Played once.
    var start: [Step] = []
    /// Played again and again.
    var round: [Step]

    static func moving(_ name: String, _ gestures: String, fingers: Int32, settings: String = "") -> Scenario {
        func targets(_ shift: Int32) -> [Int32: (x: Int32, y: Int32)] {
            Dictionary(
                uniqueKeysWithValues: (0..<fingers).map { ($0, (300 + $0 * (150 + shift / 5) + shift, 300 + shift)) })
        }
        return Scenario(
            name: name, regions: "\(settings)\nregions: [{name: screen, gestures: \(gestures)}]",
            start: (0..<fingers).map { .down(300 + $0 * 150, 300, finger: $0) },
            round: [.glide(500, targets(500)), .glide(500, targets(0))])
    }

    static func tapping(_ name: String, columns: Int, rows: Int, gestures: String = "[tap]") -> Scenario {
        let (width, height) = (4000 / columns, 4000 / rows)
        let regions = (0..<columns * rows).map {
            "- {name: key\($0), frame: [\($0 % columns * width), \($0 / columns * height), \(width), \(height)], gestures: \(gestures)}"
        }
        let taps = (0..<Int32(50_000)).flatMap { Step.tap($0 * 1237 % 3989, $0 * 2741 % 3967, thenWait: 20) }
        return Scenario(name: name, regions: "regions:\n" + regions.joined(separator: "\n"), round: taps)
    }

    /// Each round goes down the list and up again. Coasting has no frames of its own, so empty ones stand in for its timer.
    static func scrolling(_ name: String, rows: Int, coasts: Bool, snap: String = "none") -> Scenario {
        let children = (0..<rows).map { "{name: row\($0), gestures: [press]}" }.joined(separator: ", ")
        let regions =
            "regions: [{name: list, frame: [0, 0, 900, 900], grid: {row_height: 100}, gestures: [{type: scroll, snap: \(snap)}], children: [\(children)]}]"
        guard coasts else {
            return Scenario(
                name: name, regions: regions, start: [.down(300, 800)],
                round: [.glide(500, [0: (300, 300)]), .glide(500, [0: (300, 800)])])
        }
        func flick(from start: Int32, to end: Int32) -> [Step] {
            let targets: [Int32: (x: Int32, y: Int32)] = [0: (300, end)]
            let stroke: [Step] = [.down(300, start), .glide(100, targets), .wait(10), .up]
            // The list has to come to rest, or it would drift to new rows, and a row's first touch allocates.
            let ticks = (0..<Int32(300)).flatMap { [Step.wait(16), .move($0, 0)] }
            return stroke + ticks + [.wait(10)]
        }
        return Scenario(name: name, regions: regions, round: flick(from: 600, to: 500) + flick(from: 500, to: 600))
    }

    /// The fingers land outside every region.
    static func passing(_ name: String, fingers: Int32) -> Scenario {
        var scenario = moving(name, "[]", fingers: fingers)
        scenario.regions = "grab: regions\nregions: [{name: edge, frame: [0, 0, 40, 100%], gestures: [swipe]}]"
        return scenario
    }

    func measure(rounds: Int?) throws -> JSON {
        let sink = Sink()
        let engine = Engine(try RegionFile.parse(Array("size: [4000, 4000]\n\(regions)".utf8)).0, output: sink)
        guard
            let pipeline = engine.attach(
                .panel(named: "Bench", width: 4000, height: 4000), as: "event0", origin: .chosen, at: .zero)
        else { throw Failure("no surface takes the device") }
        let twin = pipeline.twinModel.map { _ in TwinOutput() }
        pipeline.twinOutput = twin
        let opening = (start + [.wait(10)]).events
        var events = Array((start + [.wait(10)] + round).events.dropFirst(opening.count))
        let ends = events.indices.filter { events[$0].is(.report) }
        let period = events[events.count - 1].time - .zero
        pipeline.feed(opening[...])

        var elapsed: Int64 = 0
        func play() {
            let began = Clock.now
            var next = 0
            for end in ends {
                pipeline.feed(events[next...end])
                sink.flush()
                twin?.events.removeAll(keepingCapacity: true)
                next = end + 1
            }
            elapsed += (Clock.now - began).nanoseconds
            for index in ends { events[index].time = events[index].time + period }
        }
        // The first round makes what the later ones reuse.
        play()
        let (warmUp, allocations, lines, count) = (
            elapsed, allocation_count(), sink.lines, rounds ?? max(200_000 / ends.count, 1)
        )
        for _ in 0..<count { play() }
        let (allocated, frames) = (allocation_count() - allocations, Double(max(count, 1) * ends.count))
        return [
            "scenario": JSON(name), "frames": JSON(count * ends.count),
            "lines": JSON(Double(sink.lines - lines) / frames),
            "nanoseconds": JSON((Double(elapsed - warmUp) / frames).whole),
            "allocations": JSON(Double(allocated) / frames),
            "first_round_nanoseconds": JSON(warmUp / Int64(ends.count)),
        ]
    }
}

let touch = "[{type: touch, multitouch: true}]"
let swipe = "[{type: swipe, fingers: [1, 10], max_duration: none}]"
let everything =
    "[tap, {type: tap, count: 2}, long_press, drag, swipe, {type: pinch, priority: simultaneous}, {type: rotate, priority: simultaneous}]"
let scenarios: KeyValuePairs<String, (String) -> Scenario> = [
    "touch-1": { .moving($0, touch, fingers: 1) },
    "touch-10": { .moving($0, touch, fingers: 10) },
    "swipe-1": { .moving($0, swipe, fingers: 1) },
    "swipe-10": { .moving($0, swipe, fingers: 10) },
    "drag": { .moving($0, everything, fingers: 1) },
    "pinch": { .moving($0, everything, fingers: 2) },
    "filtered": {
        .moving(
            $0, everything, fingers: 1,
            settings: "filter: {trim: [1, 1], smoothing: light, debounce: 20ms, stuck_after: 9s}")
    },
    "twin-1": { .passing($0, fingers: 1) },
    "twin-10": { .passing($0, fingers: 10) },
    "scroll-20": { .scrolling($0, rows: 20, coasts: false) },
    "scroll-2000": { .scrolling($0, rows: 2000, coasts: false) },
    "coast-20": { .scrolling($0, rows: 20, coasts: true) },
    "coast-2000": { .scrolling($0, rows: 2000, coasts: true) },
    "snap-2000": { .scrolling($0, rows: 2000, coasts: true, snap: "100") },
    "taps-20": { .tapping($0, columns: 5, rows: 4) },
    "taps-20000": { .tapping($0, columns: 200, rows: 100) },
    "taps-contested": { .tapping($0, columns: 1, rows: 1, gestures: everything) },
]
let arguments = CommandLine.arguments.dropFirst()
for (name, make) in scenarios where arguments.first ?? name == name {
    print(try make(name).measure(rounds: arguments.dropFirst().first.flatMap { Int($0) }).encoded)
}
