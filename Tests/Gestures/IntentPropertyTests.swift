import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

/// Random regions, fingers and ghosts, while the surface is locked, put to sleep, borrowed and covered by clients.
struct IntentPropertyTests {
    struct Outcome {
        let log: EventLog
        /// The nanoseconds of each landing on the stop button.
        var stops: [Int64] = []
    }

    func run(seed: Int) throws -> Outcome {
        var random = SeededRandom(seed: seed)
        let stop = "{name: stop, frame: [60, 60, 100, 100], critical: true, gestures: [press, long_press]}"
        let around = random.pick("", "{type: drag, min_distance: 0, priority: high}", "pinch, press", "swipe, touch")
        let later = PropertyTests.regions(&random)
        let rig = try Rig(
            "{name: page, gestures: [\(around)], children: [\(stop)]}, \(later)",
            settings: "size: [1000, 600]\nidle: {after: 2s}")
        let (engine, surface) = (rig.engine, rig.engine.surfaces[0])
        let pipeline = try #require(engine.attach(Rig.panel, as: "panel", origin: .chosen, at: .zero))
        var (script, outcome) = (ScriptWriter(), Outcome(log: rig.log))
        var places: [Int32: (x: Int32, y: Int32)] = [:]
        for _ in 0..<120 {
            let (finger, time) = (random.number(0...5), script.time)
            if let (x, y) = places[finger] {
                // Fingers 4 and 5 are ghosts, which stay or creep.
                if finger < 4 || random.number(0...19) == 0 {
                    places[finger] = nil
                    script.perform(.up(finger: finger))
                } else if finger == 5 {
                    places[finger] = (x + 7, y)
                    script.perform(.move(x + 7, y, finger: finger))
                }
            } else {
                let (x, y) = (random.pick(100, 110, random.number(0...400)), random.pick(100, random.number(0...400)))
                places[finger] = (x, y)
                script.perform(.down(x, y, finger: finger))
                if (60..<160).contains(x) && (60..<160).contains(y) { outcome.stops.append(time.nanoseconds) }
            }
            script.perform(.wait(random.pick(1, 10, 30, 200, 3000, 9000)))
            engine.advance(to: time)
            pipeline.feed(script.events)
            script.events = []
            switch random.number(0...19) {
            case 0: engine.lock([surface], until: random.pick(nil, .never, time + .milliseconds(900)), at: time)
            case 1: surface.setIdle(true, at: time)
            case 2: pipeline.setTaken(!pipeline.isTaken, at: time)
            case 3:
                let own =
                    "{name: own, critical: \(random.pick(true, false)), children: [\(PropertyTests.regions(&random))]}"
                let regions = try Rig.configuration(own).surfaces[0].regions
                try engine.setRegions(regions, on: surface, by: .client(Int(random.number(1...2))), at: time)
            default: break
            }
        }
        engine.detach(pipeline, at: script.time + .milliseconds(100_000))
        #expect(rig.log.violations == [] && rig.log.running == [])
        return outcome
    }

    @Test(arguments: 0..<60) func everyLandingOnACriticalButtonBeginsInItsFrame(seed: Int) throws {
        let outcome = try run(seed: seed)
        let beginnings = outcome.log.entries.filter {
            $0.label.region == "stop" && $0.label.type == .press && $0.event.phase == .began
        }
        #expect(!outcome.stops.isEmpty && beginnings.map(\.event.time.nanoseconds) == outcome.stops)
    }

    @Test func noPressLastsLongerThanThirtySeconds() throws {
        let durations = try (0..<60).flatMap { seed in
            let presses = try run(seed: seed).log.entries.filter { $0.label.type == .press }
            return Dictionary(grouping: presses, by: \.event.id).values.map { run in
                (run[run.count - 1].event.time - run[0].event.time).nanoseconds / 1000
            }
        }
        #expect(durations.max() == 30_000_000)
    }
}
