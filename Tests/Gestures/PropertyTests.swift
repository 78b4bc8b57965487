import TestSupport
import Testing
import TouchRecordings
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
                    "{type: press, repeat: \(random.pick("none", "{after: 0s}", "{after: 50ms, every: 70ms}")), \(rest)}",
                    "{type: slider, min_distance: \(random.pick(0, 20)), step: 0.125, \(rest)}",
                    "{type: dial, step: \(random.pick("none", "7")), \(rest)}",
                    "{type: scroll, axis: \(random.pick("any", "vertical")), content: [600, 600], \(rest)}",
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

    static func grid(step: Double) -> [SurfacePoint] {
        let places = Array(stride(from: 0, to: 900, by: step))
        return places.flatMap { y in places.map { SurfacePoint(x: $0, y: y) } }
    }

    /// Checks after every frame that no two rivals hold one contact.
    func run(
        seed: Int, shift: Vector = .zero, trace: Trace? = nil,
        meddle: (RegionList, Layout, Arena) throws -> Void = { _, _, _ in }
    ) throws -> (log: EventLog, arena: Arena) {
        var random = SeededRandom(seed: seed)
        let text = "{name: root, frame: [\(shift.x), \(shift.y), 500, 500], children: [\(Self.regions(&random))]}"
        let metrics = SurfaceMetrics(size: Size(width: 2000, height: 2000), physicalSize: Size(width: 400, height: 400))
        let list = RegionList(try Rig.configuration(text).surfaces[0].regions)
        let layout = Layout([list], metrics: metrics)
        let log = EventLog()
        let arena = Arena(layout: layout, sink: log, trace: trace)
        var records: [ArenaContact] = []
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
            try meddle(list, layout, arena)
            while step < 150 && random.number(0...2) == 0 && !down.contains(next) {
                let point =
                    SurfacePoint(
                        x: Double(random.pick(100, 105, random.number(0...400))),
                        y: Double(random.pick(100, random.number(0...400)))) + shift
                frame.contacts[next] = Contact(position: point)
                down.insert(next)
                if let hit = layout.hit(point) {
                    records.append(
                        arena.land(next, frame.contacts[next], on: hit.region, mayBeSplitThumb: step % 7 == 0))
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
        #expect(!records.contains { $0.status == .wanted })
        #expect(layout.regions.compactMap(\.scroll).allSatisfy { $0.clamped($0.offset) == $0.offset })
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

    @Test(arguments: 0..<40) func eachRunThatCompetesGetsOneVerdict(seed: Int) throws {
        var (armed, verdicts) = (0, 0)
        let trace = Trace(metrics: SurfaceMetrics(size: Size(width: 1, height: 1), physicalSize: nil)) { _, line in
            let words = line.split(separator: " ")
            guard words[0] != "contact" && words[1] != "touch" else { return }
            if words[2] == "armed" { armed += 1 }
            if words[2].hasPrefix("won") || words[2] == "failed:" { verdicts += 1 }
        }
        _ = try run(seed: seed, trace: trace)
        #expect(armed == verdicts)
    }

    @Test(arguments: 0..<40) func aChangeToAnUnrelatedRegionAltersNoEvent(seed: Int) throws {
        let other = try Rig.configuration("{name: other, frame: [-9000, 0, 9, 9], gestures: [tap]}").surfaces[0].regions
        var step = 0
        let meddled = try run(seed: seed) { list, layout, arena in
            step += 1
            switch step % 4 {
            case 0: layout.replace(RegionList((step % 8 == 0 ? other : []) + list.specs, after: list))
            case 1: layout.replace(RegionList(other, owner: .client(1)))
            case 2: layout.setSwitch(ofRegion: "other", of: .client(1), to: false)
            default: layout.removeRegions(of: .client(1))
            }
            arena.layoutChanged(because: .reload)
        }
        #expect(try meddled.log.lines == run(seed: seed).log.lines)
    }

    /// Two devices touch at once, while offsets are set, regions are switched and the file is reloaded.
    @Test(arguments: 0..<100) func changesInMidGestureLeaveEveryRunWhole(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let files = (0..<2).map { _ in
            "{name: list, gestures: [{type: scroll, axis: any}], children: [\(Self.regions(&random)), {name: end, frame: [\(random.number(0...2000)), 900, 9, 9]}]}"
        }
        let rig = try Rig(files[0])
        let frames = try ["a", "b"].flatMap { name in
            let pipeline = try #require(rig.engine.attach(Rig.panel, as: name, origin: .chosen, at: .zero))
            let strokes = (0..<12).flatMap { _ -> [Step] in
                let (x, y) = (random.number(100...300), random.number(100...300))
                let end = (x + random.pick(0, 3, -90, 60), y + random.pick(0, -90, 60))
                return [.wait(random.pick(5, 200)), .down(x, y), .glide(60, [0: end]), .wait(random.pick(5, 300)), .up]
            }
            return Dictionary(grouping: strokes.events, by: \.time).map {
                (time: $0.key, pipeline: pipeline, events: $0.value)
            }
        }
        for (time, pipeline, events) in frames.sorted(by: { ($0.time, $0.pipeline.id) < ($1.time, $1.pipeline.id) }) {
            rig.engine.advance(to: time)
            pipeline.feed(events)
            let offset = Vector(x: 0, y: Double(random.number(-99...999)))
            switch random.number(0...29) {
            case 0: _ = try rig.engine.setScroll(ofRegion: "list", to: offset, by: .file, at: time)
            case 1: rig.engine.reload(try Rig.configuration(files[random.pick(0, 1)]), at: time)
            case 2: try rig.engine.setEnabled(enable: [], disable: ["r0"], reset: false, by: .file, at: time)
            case 3, 4: try rig.engine.setEnabled(enable: [], disable: [], reset: true, by: .file, at: time)
            default: break
            }
            #expect(rig.engine.surfaces[0].lists[0].scrolls.values.allSatisfy { $0.clamped($0.offset) == $0.offset })
        }
        rig.engine.advance(to: .zero + .milliseconds(60_000))
        #expect(rig.log.violations == [] && rig.log.running == [])
        #expect(rig.engine.pipelines.allSatisfy { $0.isAtRest })
    }

    /// Single taps are among the counts, so every tap has a gesture that can take it.
    @Test(arguments: 0..<100) func noCompletedTapIsLostOrReordered(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        func taps() -> String {
            (0..<random.number(0...2)).map { _ in "{type: tap, count: \(random.number(2...5))}, " }.joined()
        }
        let regions =
            "{name: page, gestures: [\(taps()) tap, drag, long_press], children: [{name: key, frame: [0, 0, 120, 600], gestures: [\(taps()) swipe]}]}"
        let rig = try Rig(regions)
        let count = Int(random.number(1...14))
        // Each tap has a y of its own, by which it is known.
        let steps = (0..<count).flatMap {
            Step.tap(random.pick(100, 100, 125, 400), 100 + Int32($0), thenWait: random.pick(10, 100, 300, 301))
        }
        _ = try rig.play(steps.events)
        let reported = rig.log.entries.flatMap { entry -> [Int] in
            guard case .tap(let count) = entry.event.details else { return [] }
            return Array(repeating: entry.event.global.y.whole - 100, count: count)
        }
        #expect(
            reported.count == count && reported.indices.allSatisfy { reported[$0] <= $0 }, "\(regions): \(reported)")
    }

    @Test(arguments: 0..<60) func aLayoutChangedInPlaceEqualsOneBuiltAfresh(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let metrics = SurfaceMetrics(size: Size(width: 1000, height: 600), physicalSize: nil)
        func describe(_ layout: Layout) -> [String] {
            let hits = Self.grid(step: 55).map { point -> String in
                guard let hit = layout.hit(point) else { return "none" }
                return "\(hit.region.owner) \(hit.region.spec.name) \(hit.miss ?? 0)"
            }
            let regions = layout.regions.map { region -> String in
                let gestures = layout.gestures(of: region).map { "\($0.spec.name) \($0.rank)" }
                return "\(region.spec.name) \(region.frame) \(region.isEnabled) \(gestures)"
            }
            return hits + regions
        }
        var lists = [Owner.file, .client(1)].map { RegionList([], owner: $0) }
        let layout = Layout(lists, metrics: metrics)
        for _ in 0..<5 {
            let index = Int(random.number(0...1))
            if let name = lists[index].index.names(upTo: 9).last, random.pick(true, false) {
                lists[index].switches[name] = false
                layout.setSwitch(ofRegion: name, of: lists[index].owner, to: false)
            } else {
                lists[index] = RegionList(
                    try Rig.configuration(Self.regions(&random)).surfaces[0].regions, owner: lists[index].owner)
                layout.replace(lists[index])
            }
            #expect(describe(layout) == describe(Layout(lists, metrics: metrics)))
        }
    }

    @Test(arguments: 0..<30) func movedChildrenAreHitWhereTheyNowLie(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let (children, offset) = (
            Self.regions(&random), Vector(x: Double(random.number(-400...100)), y: Double(random.number(-400...100)))
        )
        func layout(at corner: Vector) throws -> Layout {
            let text =
                "{name: page, children: [{name: a, gestures: [tap], frame: [900, 0, 9, 9]}, {name: list, frame: [40, 40, 500, 400], gestures: [scroll], children: [{name: content, frame: [\(corner.x), \(corner.y), 99, 99], children: [\(children)]}]}]}"
            return Layout(
                [RegionList(try Rig.configuration(text).surfaces[0].regions)],
                metrics: SurfaceMetrics(size: Size(width: 1000, height: 600), physicalSize: nil))
        }
        let (moved, placed) = (try layout(at: .zero), try layout(at: offset * -1))
        try #require(moved.region(named: "list", of: .file)?.scroll).offset = offset
        for point in Self.grid(step: 47) {
            let (one, other) = (moved.hit(point)?.region, placed.hit(point)?.region)
            #expect(one?.spec.name == other?.spec.name && one?.frame == other?.frame)
        }
    }
}
