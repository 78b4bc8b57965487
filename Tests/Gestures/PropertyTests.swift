import TestSupport
import Testing
import TouchValues

@testable import TouchCore

/// Random trees of regions under random fingers.
struct PropertyTests {
    static func regions(_ random: inout SeededRandom, path: String = "r") -> String {
        (0..<random.number(path == "r" ? 1...2 : 0...2)).map { index in
            let gestures = (0..<random.number(0...5)).map { _ in
                let fingers = random.pick(
                    "fingers: 1", "fingers: 1", "fingers: 2", "fingers: [1, 3]", "multitouch: true")
                let rest = "priority: \(random.pick("normal", "normal", "normal", "high", "simultaneous"))"
                return random.pick(
                    "{type: touch, outside: \(random.pick("cancel", "track", "ignore")), multitouch: \(random.pick(true, false)), \(rest)}",
                    "{type: tap, count: \(random.number(1...3)), \(fingers), \(rest)}",
                    "{type: long_press, min_duration: \(random.pick(0, 100, 300))ms, \(fingers), \(rest)}",
                    "{type: long_press, name: hold, min_duration: 50ms, \(fingers), \(rest)}, {type: drag, after: hold}",
                    "{type: drag, \(random.pick("min_distance: 0", "axis: vertical", "min_distance: 30")), \(fingers), \(rest)}",
                    "{type: swipe, \(fingers), \(rest)}",
                    "{type: \(random.pick("pinch", "rotate")), fingers: [2, \(random.number(2...4))], \(rest)}")
            }
            let frame = [
                random.number(0...60), random.number(0...60), random.number(150...400), random.number(150...400),
            ]
            let children = path.count < 3 ? regions(&random, path: path + "\(index)") : ""
            return
                "{name: \(path)\(index), frame: \(frame), shape: \(random.pick("rect", "capsule")), hit_slop: \(random.pick(0, 25)), "
                + "gestures: [\(gestures.joined(separator: ", "))], children: [\(children)]}"
        }.joined(separator: ", ")
    }

    /// Checks after every frame that no two rivals hold one contact.
    func run(seed: Int, shift: Vector = .zero) throws -> (log: EventLog, arena: Arena) {
        var random = SeededRandom(seed: seed)
        let text = "{name: root, frame: [\(shift.x), \(shift.y), 500, 500], children: [\(Self.regions(&random))]}"
        let metrics = SurfaceMetrics(size: Size(width: 2000, height: 2000), physicalSize: Size(width: 400, height: 400))
        let layout = Layout([RegionList(try Rig.configuration(text).surfaces[0].regions)], metrics: metrics)
        let log = EventLog()
        let arena = Arena(layout: layout, sink: log)
        var frame = ContactFrame()
        var (down, next) = (ContactSet(), 0)
        for step in 0...150 {
            frame.begin(at: frame.time + .milliseconds(random.pick(1, 10, 10, 10, 60, 400)))
            for number in down {
                let (dice, reach) = (step == 150 ? 0 : random.number(0...39), random.pick(2, 2, 40) as Int32)
                if dice < 12 { frame.lifted.insert(number) } else if dice == 12 { frame.cancel(number, because: .palm) }
                guard dice > 22 else { continue }
                frame.contacts[number].position =
                    frame.contacts[number].position
                    + Vector(x: Double(random.number(-reach...reach)), y: Double(random.number(-reach...reach)))
                frame.moved.insert(number)
            }
            down.subtract(frame.lifted.union(frame.cancelled))
            arena.apply(frame)
            while step < 150 && random.number(0...2) == 0 && !down.contains(next) {
                let point =
                    SurfacePoint(
                        x: Double(random.pick(100, 105, random.number(0...400))),
                        y: Double(random.pick(100, random.number(0...400)))) + shift
                frame.contacts[next] = Contact(position: point)
                down.insert(next)
                if let hit = layout.hit(point) {
                    arena.land(next, frame.contacts[next], on: hit.region, mayBeSplitThumb: false)
                }
                next = (next + 1) % 64
            }
            let holders = arena.holders
            let clash = holders.contains { one in
                holders.contains { $0 !== one && $0.contacts.overlaps(one.contacts) && $0.gesture.rivals(one.gesture) }
            }
            #expect(!clash, "two rivals are active on one contact at step \(step)")
        }
        arena.advance(to: frame.time + .milliseconds(10_000))
        return (log, arena)
    }

    @Test(arguments: 0..<200) func everyRunEndsOnceAndNothingIsLeft(seed: Int) throws {
        let (log, arena) = try run(seed: seed)
        #expect(log.violations == [])
        #expect(log.running == [])
        #expect(arena.isAtRest && arena.deadline == .never)
    }

    @Test(arguments: 0..<60) func movingLayoutAndFingersTogetherChangesNoLocalCoordinate(seed: Int) throws {
        let (here, there) = (
            try run(seed: seed).log.entries, try run(seed: seed, shift: Vector(x: 512, y: 768)).log.entries
        )
        #expect(
            here.map { "\($0.label.region) \($0.label.gesture) \($0.event.phase)" }
                == there.map { "\($0.label.region) \($0.label.gesture) \($0.event.phase)" })
        #expect(zip(here, there).allSatisfy { ($0.event.location - $1.event.location).length < 1e-6 })
    }

    @Test func theRandomFingersReachEveryKindOfSuccess() throws {
        let ended = try (0..<60).flatMap { try run(seed: $0).log.entries }.filter { $0.event.phase == .ended }
        #expect(Set(ended.map(\.label.type)) == Set(GestureType.allCases))
    }
}
