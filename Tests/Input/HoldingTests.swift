import TestSupport
import Testing
import TouchRecordings
import TouchValues

@testable import TouchCore

/// A device with a twin. What the twin is sent is judged by playing it as a device of its own.
struct SharedRig {
    let rig: Rig
    let pipeline: DevicePipeline
    private let output = TwinOutput()

    init(_ regions: String, twin: String = "", settings: String = "", device: DeviceDescription = Rig.panel) throws {
        rig = try Rig(regions, settings: "size: [1000, 600]\ngrab: regions\ntwin: {\(twin)}\n\(settings)")
        pipeline = try #require(rig.engine.attach(device, as: "panel", origin: .chosen, at: .zero))
        pipeline.twinOutput = output
    }

    var sent: [InputEvent] { output.events }

    /// The twin's contacts, with their times.
    func play(_ events: [InputEvent]) throws -> [String] {
        pipeline.feed(events)
        rig.engine.advance(to: .zero + .milliseconds(600_000))
        return try contacts([InputEvent(.report)] + sent, on: pipeline.twinModel?.corrected ?? pipeline.device)
    }

    var fates: [String] {
        rig.explanations.filter { $0.contains(" held") && $0.contains(", and ") }.map { String($0.drop { $0 != "c" }) }
    }
}

struct HoldingTests {
    static func page(_ gestures: String) -> String {
        "{name: page, frame: [0, 0, 800, 600], passthrough: unclaimed, gestures: [\(gestures)]}"
    }
    let edge = page("{type: swipe, direction: right}")

    @Test func aTapIsPlayedAtItsLiftWithItsRestCut() throws {
        let shared = try SharedRig(edge)
        let steps: [Step] = [.down(20, 90), .wait(100), .move(21, 90), .wait(100), .move(20, 91), .wait(100), .up]
        #expect(try shared.play(steps.events) == ["300 began 20,90", "305 changed 20,91", "305 ended 20,91"])
        #expect(shared.fates == ["contact 0 was held 300 ms for 'page' swipe, and goes to the desktop"])
    }

    @Test(arguments: [(Int32(700), 700), (3000, 1100)]) func aLongPressIsNotPlayedAsATap(rest: Int32, played: Int)
        throws
    {
        let shared = try SharedRig(Self.page("{type: long_press, min_duration: 5s}"))
        #expect(
            try shared.play([.down(20, 90), .wait(rest), .up].events) == [
                "\(rest) began 20,90", "\(Int(rest) + played) ended 20,90",
            ])
    }

    @Test(arguments: [(Int32(100), 50), (200, 200), (400, 350)])
    func aRestOnATouchpadIsNotPlayedAsATap(rest: Int32, played: Int) throws {
        let shared = try SharedRig(Self.page("{type: swipe, fingers: 3}"), device: EndingTests.pad)
        let landing = (0..<3).flatMap { slot($0, id: $0, 100 + 150 * $0, 300) } + key(.touch) + key(Key.fingerCounts[2])
        let lift = (0..<3).flatMap { slot($0, id: -1) } + key(.touch, false) + key(Key.fingerCounts[2], false)
        let times = try shared.play(frame(landing, at: 0) + frame(lift, at: rest)).map { $0.prefix { $0 != " " } }
        #expect(times.compactMap { Int($0) } == [0, 0, 0, played, played, played].map { $0 + Int(rest) })
    }

    @Test func twoSlowTapsAreNotPlayedAsADoubleTap() throws {
        let steps = Step.tap(100, 100, thenWait: 480) + Step.tap(100, 100)
        let played = try SharedRig(Self.page("{type: tap, count: 3, max_interval: 500ms}")).play(steps.events)
        #expect(played.map { $0.prefix { $0 != " " } } == ["1080", "1085", "1565", "1570"])
    }

    @Test func aStrokeThatStopsBeforeItsLiftIsNotPlayedAsAFling() throws {
        let steps: [Step] = [.down(20, 90), .wait(10), .move(60, 90), .wait(300), .up]
        #expect(try SharedRig(edge).play(steps.events) == ["310 began 20,90", "320 changed 60,90", "520 ended 60,90"])
    }

    @Test func wherePinchesAreOffTwoThumbsStillTypeAndTwoFingersMoveAsOne() throws {
        let steps: [Step] = [
            .down(400, 300), .wait(10), .down(600, 300, finger: 1), .wait(10), .move(300, 260),
            .move(700, 260, finger: 1),
            .wait(10), .up, .wait(10), .up(finger: 1),
        ]
        #expect(
            try SharedRig("", twin: "pinch: false").play(steps.events) == [
                "0 began 400,300", "10 began 600,300", "20 changed 400,260", "20 changed 600,260", "30 ended 400,260",
                "40 ended 600,260",
            ])
    }

    @Test func aLockKeepsHeldAndLaterContactsFromTheDesktop() throws {
        let shared = try SharedRig(edge)
        let events = (Step.tap(20, 90, thenWait: 50) + Step.tap(900, 90)).events
        let time = Instant.zero + .milliseconds(20)
        shared.pipeline.feed(events.prefix { $0.time < time })
        shared.rig.engine.lock(shared.rig.engine.surfaces, until: .never, at: time)
        #expect(try shared.play(events.filter { $0.time > time }) == [])
    }

    @Test func aGesturesContactNeverReachesTheDesktop() throws {
        let shared = try SharedRig(edge)
        #expect(try shared.play([.down(20, 90), .glide(50, [0: (220, 90)]), .wait(10), .up].events) == [])
        #expect(shared.rig.log.lines == ["60 page swipe ended 220,90 right"])
    }

    @Test func aStrokeTheWrongWayIsPlayedAtItsOwnPaceAndThenCaughtUpWith() throws {
        let steps: [Step] = [.down(20, 100), .glide(50, [0: (20, 150)]), .wait(500), .move(420, 150), .wait(10), .up]
        let shared = try SharedRig(edge)
        #expect(
            try shared.play(steps.events) == [
                "30 began 20,100", "40 changed 20,110", "50 changed 20,120", "60 changed 20,130", "68 changed 20,140",
                "76 changed 20,150", "550 changed 420,150", "560 ended 420,150",
            ])
        #expect(shared.rig.log.lines == [])
    }

    @Test func theTapsOfAnIncompleteSeriesArePlayedInOrder() throws {
        let steps = Step.tap(100, 100, thenWait: 200) + Step.tap(110, 100)
        #expect(
            try SharedRig(Self.page("{type: tap, count: 3}")).play(steps.events) == [
                "600 began 100,100", "605 ended 100,100", "655 began 110,100", "660 ended 110,100",
            ])
    }

    @Test func aContactThatNothingWantsIsPassedOnAtOnceAfterThoseThatWereHeld() throws {
        let steps: [Step] = [.down(20, 90), .wait(10), .down(900, 90, finger: 1), .wait(990), .up, .up(finger: 1)]
        let shared = try SharedRig(Self.page("long_press"))
        #expect(
            try shared.play(steps.events) == [
                "10 began 20,90", "18 began 900,90", "1008 ended 20,90", "1008 ended 900,90",
            ])
        #expect(shared.rig.log.lines.last == "10 page long_press cancelled 20,90 (rival)")
    }

    @Test func listenersHoldNothingAndGoOnHearing() throws {
        let shared = try SharedRig(Self.page("touch, {type: tap, priority: simultaneous}"))
        #expect(try shared.play(Step.tap(20, 90).events) == ["0 began 20,90", "50 ended 20,90"])
        #expect(shared.rig.log.lines.count { $0.contains("ended") } == 2)
    }

    @Test(arguments: [(Int32(70), 0), (90, 3)])
    func fingersHaveOnlySoLongToGather(delay: Int32, passed: Int) throws {
        let steps: [Step] = [
            .down(100, 300), .wait(70), .down(200, 300, finger: 1), .wait(delay), .down(300, 300, finger: 2),
            .glide(100, [0: (100, 100), 1: (200, 100), 2: (300, 100)]), .wait(10), .up, .up(finger: 1), .up(finger: 2),
        ]
        let shared = try SharedRig(Self.page("{type: swipe, fingers: 3}"))
        #expect(try shared.play(steps.events).count { $0.contains("began") } == passed)
        #expect(shared.rig.log.lines.count == (passed == 0 ? 1 : 0))
    }

    @Test(arguments: [[InputEvent(.dropped)], [InputEvent(.toolType, 2)]])
    func nothingIsPlayedOfACancelledContact(ending: [InputEvent]) throws {
        let shared = try SharedRig(edge, device: device(axes: slotAxes + [.toolType]))
        #expect(try shared.play(frames(slot(0, id: 1, 20, 90), ending, slot(0, id: -1))) == [])
    }

    @Test func aFingerThatCirclesForTenMinutesTakesBoundedMemory() throws {
        let circling = (0..<Int32(50_000)).flatMap { [Step.wait(10), .move(100 + $0 % 7 * 9, 100)] }
        let shared = try SharedRig(Self.page("{type: swipe, max_duration: none}"))
        let played = try shared.play(([.down(90, 100)] + circling + [.wait(10), .up]).events)
        #expect(played.count <= PassingContact.stepLimit + 2)
        #expect([played.first, played.last].map { $0?.split(separator: " ").last } == ["90,100", "145,100"])
    }

    @Test func maxFingersKeepsASecondFingerBackForGood() throws {
        let steps: [Step] = [
            .down(900, 90), .wait(10), .down(950, 90, finger: 1), .wait(10), .up, .wait(10), .move(960, 90, finger: 1),
            .wait(10), .up(finger: 1),
        ]
        #expect(
            try SharedRig(edge, twin: "max_fingers: 1").play(steps.events) == ["0 began 900,90", "20 ended 900,90"])
    }

    @Test(arguments: ["passthrough: unclaimed", "passthrough: false"])
    func aClickpadsButtonTakesItsFingerToTheDesktop(passing: String) throws {
        let pad = device(axes: slotAxes, keys: [.touch, .left] + Key.fingerCounts, properties: [.pointer, .buttonPad])
        let shared = try SharedRig("{name: corner, \(passing), gestures: [tap]}", device: pad)
        let events = frames(
            slot(0, id: 1, 950, 550) + key(.touch), key(.left), key(.left, false), slot(0, id: -1) + key(.touch, false))
        #expect(try shared.play(events).map { $0.drop { $0 != " " } } == [" began 950,550", " ended 950,550"])
        let keys = shared.sent.filter { $0.type == .key && [.left, .touch].contains(Key($0.code)) }
        #expect(keys.first.map { Key($0.code) } == .touch && keys.count { Key($0.code) == .left } == 2)
        #expect(shared.rig.log.lines == [])
    }

    @Test(arguments: [("surface", "began 500,60"), ("panel", "began 100,300")])
    func aCorrectedTwinOfAMouseIsACalibratedTouchscreen(coordinates: String, landing: String) throws {
        let settings = "physical_size: [200, 120]\nrotate: 90\ncalibration: [1, 0, 0, 0, 0.5, 0]"
        let shared = try SharedRig(
            "", twin: "coordinates: \(coordinates)", settings: settings,
            device: device(axes: [.x, .y], keys: [.left], properties: []))
        let played = try shared.play(frames(pointer(200, 299) + key(.left), key(.left, false)))
        #expect(played.first == "0 " + landing && played.count == 2, "\(played)")
        #expect(!shared.sent.contains { $0.type == .key && Key($0.code) == .left })
    }

    @Test(arguments: [(true, [100, 100, 100]), (false, [100, 110, 120])])
    func framesThatWereReadLateAreSpreadOutUnlessTheyKeepTheirTimes(keepsTimes: Bool, written: [Int]) {
        var pacer = FramePacer(keepsTimes: keepsTimes)
        pacer.output.events = [0, 15, 30].map { InputEvent(.report, at: .zero + .milliseconds($0)) }
        var times: [Int] = []
        for now in 100...200 { pacer.take(until: .zero + .milliseconds(Int32(now))) { _ in times.append(now) } }
        #expect(times == written)
    }

    @Test func aTouchpadsRestThatWasReadLateIsStillARest() {
        var pacer = FramePacer(keepsTimes: false)
        pacer.isTouchpad = true
        pacer.output.events = [0, 400].map { InputEvent(.report, at: .zero + .milliseconds($0)) }
        var times: [Int] = []
        for now in 500...900 { pacer.take(until: .zero + .milliseconds(Int32(now))) { _ in times.append(now) } }
        #expect(times == [500, 850])
    }

    /// Each contact lands at an x of its own, by which it is known on the twin and in events.
    @Test(arguments: 0..<150) func everyContactGoesToAGestureOrTheTwinOrIsDroppedForAReason(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let gestures = (0..<random.number(1...3)).map { _ in
            random.pick(
                "tap", "{type: tap, count: 2}", "long_press",
                "{type: swipe, fingers: \(random.number(1...3)), direction: down}", "pinch",
                "{type: drag, axis: horizontal}", "{type: tap, fingers: 2}")
        }
        let limit = random.pick(1, 9, 9)
        let shared = try SharedRig(Self.page(gestures.joined(separator: ", ")), twin: "max_fingers: \(limit)")
        var (steps, down, landings): ([Step], [Int32: Int32], [Int32]) = ([], [:], [])
        for _ in 0..<60 {
            let finger = random.number(0...2)
            if let x = down[finger] {
                let lifts = random.pick(true, false)
                steps.append(lifts ? .up(finger: finger) : .move(x, random.pick(100, 104, 300), finger: finger))
                if lifts { down[finger] = nil }
            } else {
                landings.append(random.pick(100, 100, 300, 850) + Int32(landings.count))
                down[finger] = landings.last
                steps.append(.down(landings.last ?? 0, 100, finger: finger))
            }
            steps.append(.wait(random.pick(5, 20, 20, 100, 600)))
        }
        let played = try shared.play((steps + down.keys.map(Step.up)).events).map { $0.split { " ,".contains($0) } }
        let passed = played.filter { $0[1] == "began" }.compactMap { Int32($0[2]) }
        #expect(shared.fates.count == landings.count)
        #expect(passed.count == shared.fates.count { $0.hasSuffix("goes to the desktop") })
        #expect(passed == landings.filter(passed.contains) && played.count { $0[1] == "ended" } == passed.count)
        let depths = played.reduce(into: [0]) { $0.append(($0.last ?? 0) + (["began": 1, "ended": -1][$1[1]] ?? 0)) }
        #expect(depths.max() ?? 0 <= limit)
        let won = shared.rig.log.entries.filter { $0.event.phase == .ended && $0.event.fingers == 1 }
        #expect(!won.contains { passed.contains(Int32($0.event.global.x)) })
        #expect(shared.pipeline.isAtRest && shared.rig.log.violations == [])
    }
}
