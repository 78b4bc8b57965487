import TestSupport
import Testing
import TouchRecordings
import TouchValues

@testable import TouchCore

/// Lists nested three deep, with sliders, dials and buttons in them, under random strokes and changes.
struct ListPropertyTests {
    /// `seed` gives the options, and `extra` the number of rows beyond those that every list has.
    static func list(seed: Int, extra: Int, depth: Int = 0) -> String {
        var random = SeededRandom(seed: seed * 3 + depth)
        let scroll =
            "{type: scroll, axis: \(random.pick("vertical", "vertical", "horizontal", "any")), "
            + "snap: \(random.pick("none", "70", "page")), momentum: \(random.pick(true, true, false))}"
        let rows = (0..<Int(random.number(2...4)) + extra).map { row in
            let gesture = random.pick(
                "press", "tap", "{type: slider, range: [0, 255], step: 25, thumb: 40}",
                "{type: slider, range: [1, -1], axis: vertical}",
                "{type: dial, range: [16, 28], step: 0.5, value: 20}")
            return "{name: row\(depth)-\(row), gestures: [\(gesture)]}"
        }
        let inner = depth < 2 ? [list(seed: seed, extra: extra, depth: depth + 1)] : []
        let grid = "{widths: [\(random.pick(100, 130))%], heights: [\(depth < 2 ? 70 : 30)%], row_height: 30%}"
        return
            "{name: list\(depth), grid: \(grid), gestures: [\(scroll)], children: [\((inner + rows).joined(separator: ", "))]}"
    }

    static func stroke(_ random: inout SeededRandom) -> [Step] {
        let (x, y) = (random.number(200...800), random.number(100...500))
        let end = (x + random.pick(0, 3, -150, 90), y + random.pick(0, 4, -90, 90))
        return [.down(x, y), .wait(random.pick(10, 200)), .glide(100, [0: end]), .wait(random.pick(5, 200)), .up]
    }

    /// Returns what each stroke has done.
    func run(seed: Int) throws -> [Set<GestureType>] {
        var random = SeededRandom(seed: seed)
        let rig = try Rig(Self.list(seed: seed, extra: 1))
        let engine = rig.engine
        let pipeline = try #require(engine.attach(Rig.panel, as: "panel", origin: .chosen, at: .zero))
        var script = ScriptWriter()
        return try (0..<12).map { _ in
            let first = rig.log.entries.count
            for step in Self.stroke(&random) + [.wait(random.pick(20, 300, 5000))] {
                script.perform(step)
                script.endFrame()
                pipeline.feed(script.events)
                script.events = []
                let time = script.time
                engine.advance(to: time)
                switch random.number(0...24) {
                case 0, 1:
                    engine.reload(try Rig.configuration(Self.list(seed: seed, extra: random.pick(0, 1, 3))), at: time)
                case 2:
                    let offset = Vector(x: 33, y: Double(random.number(0...400)))
                    _ = try engine.setScroll(
                        ofRegion: "list1", to: offset, animated: random.pick(true, false), by: .file, at: time)
                case 3: engine.lock(engine.surfaces, until: time + .milliseconds(1), at: time)
                default: break
                }
                let file = engine.surfaces[0].lists[0]
                #expect(file.values.values.allSatisfy { $0.spec.range.clamped($0.current) == $0.current })
                if pipeline.isAtRest {
                    #expect(file.scrolls.values.allSatisfy { $0.restingPoint(near: $0.offset) == $0.offset })
                }
            }
            #expect(rig.log.violations == [])
            let acts = rig.log.entries[first...].filter { entry in
                entry.event.fingers == 1 && (entry.label.type == .press ? entry.event.phase == .ended : true)
            }
            return Set(acts.map(\.label.type))
        }
    }

    @Test(arguments: 0..<80) func oneStrokeDoesOneThing(seed: Int) throws {
        #expect(try run(seed: seed).allSatisfy { $0.count <= 1 })
    }

    @Test func theStrokesReachEveryKindOfControl() throws {
        #expect(Set(try (0..<20).flatMap(run).joined()) == [.scroll, .slider, .dial, .press, .tap])
    }
}
