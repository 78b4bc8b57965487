import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

/// Contacts that never lift, under default settings.
struct StuckTests {
    let ghost: [Step] = [.down(990, 590, finger: 9)]
    func seconds(_ count: Int32) -> Instant { .zero + .milliseconds(count * 1000) }

    @Test func aDropThatDriesPressesNothing() throws {
        #expect(
            try play(gestures: "press", [.down(9, 9), .wait(600_000), .up]) == [
                "0 pad press began 9,9", "30000 pad press cancelled 9,9 (stuck)",
            ])
    }

    @Test func aDropThatCreepsCannotKeepAButtonRepeating() throws {
        let steps: [Step] = [.down(9, 9), .wait(20_000), .move(90, 9), .wait(20_000), .move(200, 9), .wait(9000), .up]
        #expect(
            try play(gestures: "{type: press, repeat: {after: 0s, every: 25s}}", steps) == [
                "0 pad press began 9,9", "0 pad press changed 9,9 repeats=1", "25000 pad press changed 90,9 repeats=2",
                "30000 pad press cancelled 90,9 repeats=2 (stuck)",
            ])
    }

    @Test func bothLimitsCanBeLifted() throws {
        let steps: [Step] = [.down(9, 9), .wait(90_000), .up]
        #expect(
            try play(gestures: "{type: press, max_duration: none}", steps, settings: "filter: {stuck_after: none}") == [
                "0 pad press began 9,9", "90000 pad press ended 9,9",
            ])
    }

    @Test func aStuckContactBlocksNoTapAndMakesNoPinch() throws {
        let stroke: [Step] = [.down(500, 300), .wait(100), .move(400, 300), .wait(100), .up]
        #expect(
            try play(gestures: "tap, drag, pinch", ghost + [.wait(31_000)] + Step.tap(9, 9, thenWait: 50) + stroke) == [
                "31050 pad tap ended 9,9", "31200 pad drag began 400,300 by=-100,0",
                "31300 pad drag ended 400,300 by=-100,0",
            ])
    }

    @Test func aStuckContactKeepsNoSurfaceAwake() throws {
        #expect(
            try play(gestures: "tap", ghost + [.wait(90_000), .up(finger: 9)], settings: "idle: {after: 5s}") == [
                "35000 idle"
            ])
    }

    @Test func aContactIsStuckOnlyOnceItsLongPressIsOver() throws {
        let gestures = "{type: long_press, min_duration: 45s}, touch"
        #expect(
            try play(gestures: gestures, [.down(9, 9), .wait(50_000), .up]) == [
                "0 pad long_press began 9,9", "0 pad touch began 9,9", "45000 pad long_press ended 9,9",
                "45000 pad touch cancelled 9,9 (stuck)",
            ])
        #expect(
            try play(gestures: gestures, [.down(9, 9), .wait(35_000), .down(500, 9, finger: 1), .wait(500), .up]) == [
                "0 pad long_press began 9,9", "0 pad touch began 9,9", "35000 pad long_press cancelled 9,9 (fingers)",
                "35000 pad touch cancelled 9,9 (stuck)",
            ])
    }

    @Test func aLongPressThatHasNoEndSparesNothing() throws {
        #expect(
            try play(gestures: "{type: long_press, min_duration: none}", [.down(9, 9), .wait(50_000), .up]) == [
                "0 pad long_press began 9,9", "30000 pad long_press cancelled 9,9 (stuck)",
            ])
    }

    @Test(arguments: [false, true]) func itIsCountedAndHoldsUpNoGrabUntilItLifts(wasDownAtFirst: Bool) throws {
        let (rig, events) = (try Rig(""), (ghost + [.wait(40_000), .up(finger: 9)]).events)
        var panel = Rig.panel
        if wasDownAtFirst { panel.initialState = events.prefix { $0.time == .zero } }
        let pipeline = try #require(rig.engine.attach(panel, as: "panel", origin: .chosen, at: .zero))
        if !wasDownAtFirst { pipeline.feed(events.prefix { $0.time == .zero }) }
        func state(at time: Instant) -> String {
            rig.engine.advance(to: time)
            return "\(pipeline.stuckCount(at: time)) \(pipeline.holdsUpGrab(at: time))"
        }
        #expect([state(at: seconds(29)), state(at: seconds(30))] == ["0 true", "1 false"])
        pipeline.feed(events.drop { $0.time == .zero })
        #expect(state(at: seconds(41)) == "0 false" && pipeline.isAtRest)
    }

    @Test func oneInADeadZoneIsNotCountedAndIsNoThumb() throws {
        let rig = try Rig("{name: pad, gestures: [tap]}, {name: bezel, frame: [980, 0, 20, 600], dead_zone: true}")
        let log = try rig.play(ghost + [.wait(200)] + Step.tap(960, 590), at: 31_000) { time in
            #expect(
                rig.engine.pipelines.map { "\($0.stuckCount(at: time)) \($0.holdsUpGrab(at: time))" } == ["0 false"])
        }
        #expect(log == ["250 pad tap ended 960,590"])
    }
}
