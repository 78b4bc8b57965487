import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

/// How a contact is taken back from the desktop. The panel has 5 units to a millimetre.
struct EndingTests {
    static let pad = device(axes: slotAxes + [.toolType], keys: [.touch] + Key.fingerCounts, properties: [.pointer])

    func at(_ milliseconds: Int32) -> Instant { .zero + .milliseconds(milliseconds) }

    /// For each frame: its time, and the place of each contact in it.
    func positions(_ events: [InputEvent]) -> [String] {
        events.split { $0.is(.report) }.map { frame in
            func values(_ axis: Axis) -> [Int32] {
                frame.filter { $0.type == .absolute && Axis($0.code) == axis }.map(\.value)
            }
            let places = zip(values(.slotX), values(.slotY)).map { "\($0),\($1)" }
            return (["\((frame[frame.startIndex].time.seconds * 1000).whole)"] + places).joined(separator: " ")
        }
    }

    func ending(after steps: [Step], settings: String = "", twin: String = "") throws -> [String] {
        let shared = try SharedRig("", twin: twin, settings: settings)
        shared.pipeline.feed(steps.events)
        let count = shared.sent.count
        shared.rig.engine.lock(shared.rig.engine.surfaces, until: .never, at: at(1000))
        return positions(Array(shared.sent[count...]))
    }

    @Test(
        arguments: [
            ((500, 200), (500, 200), "500,599 500,617"), ((500, 400), (500, 400), "500,0 500,-18"),
            ((500, 200), (502, 214), "502,599 502,617"), ((300, 200), (600, 210), "600,599 600,617"),
            ((300, 200), (302, 220), "999,220 1029,220"), ((700, 500), (700, 100), "0,100 -30,100"),
        ] as [((Int32, Int32), (Int32, Int32), String)])
    func aContactLeavesAtRightAnglesToItsTravelPastTheFartherEdge(from: (Int32, Int32), to: (Int32, Int32), end: String)
        throws
    {
        #expect(
            try ending(after: [.down(from.0, from.1), .wait(10), .move(to.0, to.1)]) == end.split(separator: " ").map {
                "1000 " + $0
            } + ["1100"])
    }

    @Test func aContactThatHasComeBackStillLeavesAtRightAngles() throws {
        let steps: [Step] = [.down(300, 200), .wait(10), .move(300, 400), .wait(10), .move(300, 200)]
        #expect(try ending(after: steps) == ["1000 999,200", "1000 1029,200", "1100"])
    }

    @Test(arguments: [("raw", "1029,200"), ("panel", "10299,2010"), ("surface", "3990,10299")])
    func aStillContactLeavesVerticallyOnATurnedScreen(coordinates: String, end: String) throws {
        let rig = try Rig("", settings: "rotate: 90\ngrab: regions\ntwin: {coordinates: \(coordinates)}")
        let pipeline = try #require(rig.engine.attach(Rig.panel, as: "panel", origin: .chosen, at: .zero))
        pipeline.twinOutput = TwinOutput()
        pipeline.feed([Step.down(300, 200)].events)
        pipeline.interrupt(because: .overflow, at: at(10))
        #expect(positions(pipeline.twinOutput?.events ?? []).suffix(2) == ["10 " + end, "110"])
    }

    @Test(arguments: MadeUpReleaseTests.kinds.indices.prefix(5), [true, false])
    func lostInputEndsTheContactOfEachKindOfDevice(kind: Int, isOverflow: Bool) throws {
        let (device, press, release) = MadeUpReleaseTests.kinds[kind]
        let places: [Axis: Int32] = [.x: 500, .slotX: 500, .y: 200, .slotY: 200]
        let landing = press.map { event in
            event.type == .absolute ? InputEvent(Axis(event.code), places[Axis(event.code)] ?? event.value) : event
        }
        let ending =
            isOverflow ? frame([InputEvent(.dropped)] + release, at: 10) : frame(release, at: 10, byKernel: true)
        let played = try SharedRig("", device: device).play(frame(landing, at: 0) + ending + frame([], at: 11))
        #expect(played.first == "0 began 500,200" && played.count { $0.contains("ended") } == 1)
        #expect(played.last?.replacing("1 e", with: "0 e") == "110 ended 500,599.99")
    }

    @Test func aTouchscreensPalmEndsInTheSameWayAndIsNotCalledAPalm() throws {
        let shared = try SharedRig("", device: device(axes: slotAxes + [.toolType]))
        _ = try shared.play(frames(slot(0, id: 1, 500, 200), [InputEvent(.toolType, 2)], slot(0, id: -1)))
        #expect(positions(shared.sent) == ["0 500,200", "10 500,599", "10 500,617", "110"])
        #expect(!shared.sent.contains { $0.type == .absolute && Axis($0.code) == .toolType && $0.value != 0 })
    }

    @Test(arguments: [(Int32(10), "250"), (400, "400")])
    func aTouchpadsContactStaysWhereItIsUntilItIsNoTap(age: Int32, lift: String) throws {
        let shared = try SharedRig("", device: Self.pad)
        _ = try shared.play(
            frame(slot(0, id: 1, 500, 200) + key(.touch), at: 0) + frame([InputEvent(.toolType, 2)], at: age))
        #expect(positions(shared.sent) == ["0 500,200", "\(age) 500,200", lift])
    }

    @Test func aStuckContactEndsWhileAnotherGoesOn() throws {
        let steps: [Step] = [
            .down(100, 100), .wait(29_000), .down(800, 500, finger: 1), .wait(2000), .move(700, 500, finger: 1),
            .wait(10),
        ]
        let shared = try SharedRig("")
        shared.pipeline.feed(steps.events)
        #expect(positions(shared.sent).suffix(3) == ["30000 100,617 800,500", "30100 800,500", "31000 700,500"])
    }

    @Test func aTapDuringAnEndingFollowsItAtItsOwnPace() throws {
        let shared = try SharedRig("")
        _ = try shared.play(
            frame(slot(0, id: 1, 500, 200), at: 0) + frame([InputEvent(.dropped)] + slot(0, id: -1), at: 10)
                + frame(slot(0, id: 2, 100, 100), at: 30) + frame(slot(0, id: -1), at: 80))
        #expect(positions(shared.sent) == ["0 500,200", "10 500,599", "10 500,617", "110", "126 100,100", "166"])
    }

    @Test func wherePinchesAreOffFingersKeepTheirDistanceEvenInAnEnding() throws {
        let steps: [Step] = [
            .down(400, 200), .down(600, 400, finger: 1), .wait(10), .move(300, 200), .move(740, 400, finger: 1),
        ]
        #expect(
            try ending(after: steps, twin: "pinch: false") == ["1000 420,599 620,799", "1000 420,617 620,817", "1100"])
    }

    @Test func theEndingForALaterDaemonLeapsAndReleasesEverything() throws {
        let (shared, ending) = (try SharedRig(""), TwinOutput())
        shared.pipeline.feed([Step.down(300, 200), .wait(10), .move(300, 300)].events)
        shared.pipeline.writeTwinEnding(to: ending)
        #expect(positions(ending.events) == ["0 999,300", "0 1029,300", "100"])
        #expect(try contacts(shared.sent + ending.events, on: Rig.panel).last?.contains("ended") == true)
        shared.pipeline.feed(frame(slot(0, 300, 310), at: 20))
        #expect(positions(shared.sent).last == "20 300,310")
    }
}
