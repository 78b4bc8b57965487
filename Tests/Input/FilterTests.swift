import TestSupport
import Testing
import TouchCore
import TouchRecordings

struct FilterTests {
    func filtered(_ filter: String, _ steps: [Step]) throws -> [String] {
        try contacts(steps.events, on: Rig.panel, settings: "filter: {\(filter)}")
    }

    @Test func aGhostCannotOutlastMinContactByBeingDebounced() throws {
        let steps: [Step] = [.down(9, 9), .wait(19), .up, .wait(81), .down(50, 50), .wait(20), .up]
        #expect(try filtered("min_contact: 20ms, debounce: 40ms", steps) == ["120 began 50,50", "160 ended 50,50"])
    }

    @Test(
        arguments: [
            (25, ["60 changed 125,100", "150 ended 125,100"]),
            (26, ["60 began 126,100", "90 ended 100,100", "150 ended 126,100"]),
        ] as [(Int32, [String])])
    func aBounceRejoinsItsPressWithinFiveMillimetres(distance: Int32, rest: [String]) throws {
        #expect(
            try filtered("debounce: 40ms", Step.tap(100, 100, thenWait: 10) + Step.tap(100 + distance, 100)) == [
                "0 began 100,100"
            ] + rest)
    }

    @Test func trimDropsBothEndsButNeverTheOnlySample() throws {
        let wild: [Step] = [
            .down(900, 9), .wait(10), .move(100, 100), .wait(10), .move(9, 500), .wait(10), .up, .wait(70),
        ]
        #expect(
            try filtered("trim: [1, 1]", wild + Step.tap(50, 50)) == [
                "20 began 100,100", "30 ended 100,100", "150 began 50,50", "150 ended 50,50",
            ])
    }

    @Test func trimKeepsABriefTwoFingerTapTogether() throws {
        let steps: [Step] = [.down(100, 100), .down(120, 100, finger: 1), .wait(60), .up, .wait(10), .up(finger: 1)]
        #expect(
            try play(gestures: "tap, {type: tap, fingers: 2}", steps, settings: "filter: {trim: [1, 1]}") == [
                "70 pad tap ended 110,100 fingers=2"
            ])
    }

    @Test(arguments: ["stuck_after: 30s", "smoothing: light", "trim: [1, 1]", "min_contact: 1s"])
    func aCancelledContactLeavesNoTimer(filter: String) throws {
        let rig = try Rig("", settings: "filter: {\(filter)}")
        let pipeline = try #require(rig.engine.attach(Rig.panel, as: "panel", origin: .chosen, at: .zero))
        pipeline.feed(frames(slot(0, id: 1, 9, 9), slot(0, 10), [InputEvent(.toolType, 2)])[...])
        #expect(pipeline.isAtRest)
    }

    @Test func aWildSampleThatLandedForWantOfAnotherStartsNoDrag() throws {
        let steps: [Step] = [.down(700, 50), .wait(120), .move(100, 100), .wait(10), .move(101, 100), .wait(10), .up]
        #expect(
            try play(gestures: "tap, drag", steps, settings: "filter: {trim: [1, 1]}") == ["140 pad tap ended 100,100"])
    }

    @Test func trimLetsASilentFingerLand() throws {
        #expect(
            try filtered("trim: [1, 1]", [.down(50, 50), .wait(900), .up]) == ["100 began 50,50", "900 ended 50,50"])
    }

    @Test func jitterDoesNotSaveAStuckContact() throws {
        let steps: [Step] = [.down(50, 50), .wait(500), .move(52, 50), .wait(900), .move(300, 50), .wait(10), .up]
        #expect(
            try filtered("stuck_after: 1s", steps) == [
                "0 began 50,50", "500 changed 52,50", "1000 cancelled 52,50 (stuck)",
            ])
    }

    @Test(arguments: ["light", "strong"]) func smoothingDropsASpikeAndKeepsAFlicksEnd(strength: String) throws {
        let spike: [Step] = [
            .down(100, 100), .wait(10), .move(400, 300), .wait(10), .move(101, 100), .wait(10), .up, .wait(500),
        ]
        let flick: [Step] = [.down(100, 100), .glide(100, [0: (600, 100)]), .wait(10), .up]
        #expect(
            try play(gestures: "tap, swipe", spike + flick, settings: "filter: {smoothing: \(strength)}") == [
                "30 pad tap ended 100,100", "640 pad swipe ended 600,100 right",
            ])
    }

    @Test func pressureAndSizeThresholds() throws {
        func values(_ pressure: Int32, _ major: Int32 = 1) -> [InputEvent] {
            [InputEvent(.slotPressure, pressure), InputEvent(.touchMajor, major)]
        }
        let events = frames(
            slot(0, id: 1, 9, 9) + values(19), values(20), values(19), values(20), values(20, 50), values(20))
        #expect(
            try contacts(
                events, on: device(axes: slotAxes + [.slotPressure, .touchMajor]),
                settings: "filter: {min_pressure: 20, palm_size: 50}") == [
                    "10 began 9,9 pressure=0.2", "20 ended 9,9 pressure=0.2", "30 began 9,9 pressure=0.2",
                    "40 cancelled 9,9 pressure=0.2 (palm)",
                ])
    }

    @Test func wakingSwallowsEveryFingerUntilAllHaveLiftedAndDeadZonesDoNotWake() throws {
        let rig = try Rig(
            "{name: pad, gestures: [{type: tap, multitouch: true}]}, {name: edge, frame: [0, 0, 5, 100%], dead_zone: true}",
            settings: "size: [1000, 600]\nidle: {after: 1s}")
        let inDeadZone = Step.tap(2, 9, thenWait: 1450) + Step.tap(2, 9, thenWait: 450)
        let waking: [Step] = [.down(50, 50, finger: 1), .wait(10)] + Step.tap(9, 9) + [.up(finger: 1), .wait(101)]
        let steps = inDeadZone + waking + Step.tap(9, 9)
        #expect(try rig.play(steps.events) == ["1000 idle", "2000 wake", "2211 pad tap ended 9,9"])
    }

    @Test func aWakingFingerThatBouncesPressesNothing() throws {
        let bouncing =
            [.move(1, 1), .wait(2000)] + Step.tap(9, 9, thenWait: 100) + Step.tap(9, 9, thenWait: 30) + Step.tap(9, 9)
        #expect(try play(gestures: "press", bouncing, settings: "idle: {after: 1s}") == ["1000 idle", "2000 wake"])
    }

    @Test func aGhostThatWakesTheSurfaceSwallowsOnlyTwoSeconds() throws {
        let steps =
            [.move(1, 1), .wait(2000), .down(990, 590, finger: 1), .wait(2000)] + Step.tap(9, 9, thenWait: 10)
            + Step.tap(9, 9)
        #expect(
            try play(gestures: "press", steps + [.up(finger: 1)], settings: "idle: {after: 1s}") == [
                "1000 idle", "2000 wake", "4060 pad press began 9,9", "4110 pad press ended 9,9",
            ])
    }
}
