import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

struct PressTests {
    static func button(_ gestures: String = "press", page: String = "") -> String {
        "{name: page, gestures: [\(page)], children: [{name: b, frame: [0, 0, 200, 100], hit_slop: 5, gestures: [\(gestures)]}]}"
    }
    let began = "0 b press began 50,50"
    let jog = button("{type: press, repeat: true}", page: "swipe")

    @Test func onlyLeavingAndComingBackAreReported() throws {
        let steps: [Step] = [
            .down(50, 50), .wait(10), .move(220, 50), .wait(10), .move(221, 50), .wait(10), .move(500, 50), .wait(10),
            .move(60, 50), .wait(9000), .up,
        ]
        #expect(
            try play(regions: Self.button(), steps) == [
                began, "20 b press changed 221,50 outside", "40 b press changed 60,50", "9040 b press ended 60,50",
            ])
    }

    @Test func aLiftOutsideCancels() throws {
        #expect(
            try play(regions: Self.button(), [.down(50, 50), .wait(10), .move(50, 300), .wait(10), .up]) == [
                began, "10 b press changed 50,300 outside", "20 b press cancelled 50,300 outside (outside)",
            ])
    }

    @Test(arguments: [button(page: "swipe"), button("press, swipe"), button("{type: press, priority: high}, swipe")])
    func aSwipeThatTheLiftCompletesBeatsItAtAnyRank(regions: String) throws {
        let log = try play(regions: regions, [.down(50, 50), .glide(50, [0: (150, 50)]), .wait(10), .up])
        #expect(log.dropLast() == [began, "60 b press cancelled 150,50 (rival)"])
        #expect(log.last?.hasSuffix("swipe ended 150,50 right") == true)
    }

    @Test func aSecondFingerNeitherFailsItNorPressesTheCardUnderIt() throws {
        let steps: [Step] = [
            .down(50, 50), .wait(10), .down(150, 50, finger: 1), .wait(10), .up(finger: 1), .wait(10), .up,
        ]
        #expect(try play(regions: Self.button(page: "press"), steps) == [began, "30 b press ended 50,50"])
    }

    @Test func itLosesToAPinch() throws {
        let steps: [Step] = [
            .down(50, 50), .down(400, 50, finger: 1), .wait(100), .move(500, 50, finger: 1), .wait(10), .up,
        ]
        #expect(
            try play(regions: Self.button(page: "pinch"), steps) == [
                began, "100 b press cancelled 50,50 (rival)", "100 page pinch began 275,50 fingers=2 scale=1.29",
                "110 page pinch ended 275,50 fingers=2 scale=1.29",
            ])
    }

    @Test func aJogStopsTheMomentThatItsFingerLeaves() throws {
        #expect(
            try play(regions: jog, [.down(50, 50), .wait(550), .move(400, 50), .wait(500), .up]) == [
                began, "400 b press changed 50,50 repeats=1", "500 b press changed 50,50 repeats=2",
                "550 b press cancelled 400,50 outside repeats=2 (outside)",
            ])
    }

    @Test func withNoDelayItWinsOnLanding() throws {
        let regions = Self.button("{type: press, repeat: {after: 0s}}", page: "slider")
        #expect(
            try play(regions: regions, [.down(50, 50), .wait(150), .up]) == [
                began, "0 b press changed 50,50 repeats=1", "100 b press changed 50,50 repeats=2",
                "150 b press ended 50,50 repeats=2",
            ])
    }

    @Test(arguments: [
        (
            Int32(1550),
            [
                "1450 b press changed 50,50 repeats=2", "1550 b press changed 50,50 repeats=3",
                "1550 b press ended 50,50 repeats=3",
            ]
        ),
        (Int32(1000), ["1000 b press ended 50,50 repeats=1"]),
    ])
    func aStallGivesOneRepeatOrNoneIfTheFingerHasLifted(lift: Int32, rest: [String]) throws {
        let rig = try Rig(jog)
        let log = try rig.play([.down(50, 50), .wait(lift), .up], at: 450) {
            rig.engine.pipelines[0].noteClock($0 + .milliseconds(1000))
        }
        #expect(log == [began, "400 b press changed 50,50 repeats=1"] + rest)
    }

    @Test func aRecordingWhoseClockIsSetForwardDoesNotRepeatDuringTheLeap() throws {
        let unlimited = "size: [1000, 600]\nfilter: {stuck_after: none}\ndefaults: {press: {max_duration: none}}"
        let steps: [Step] = [.down(50, 50), .wait(7_200_000), .move(51, 50), .wait(150), .up]
        #expect(
            try Rig(jog, settings: unlimited).play(steps.events) == [
                began, "7200000 b press changed 50,50 repeats=1", "7200100 b press changed 51,50 repeats=2",
                "7200150 b press ended 51,50 repeats=2",
            ])
    }
}

struct SliderTests {
    @Test(arguments: [
        ("", 250, "0.25"), ("range: [10, -10]", 250, "5"), ("axis: vertical", 0, "0.75"),
        ("range: [1, 11], step: 3", 999, "11"), ("range: [1, 11], step: 3", 940, "10"),
        ("range: [0, 11], step: 3", 999, "11"),
        ("range: [100, 0], step: 30", 200, "70"), ("range: [0, 1], step: 0.1", 350, "0.4"),
    ])
    func theValueIsWhereTheFingerIs(options: String, x: Int32, value: String) throws {
        #expect(
            try play(gestures: "{type: slider, \(options)}", Step.tap(x, 150)) == [
                "0 pad slider began \(x),150 value=\(value)", "50 pad slider ended \(x),150 value=\(value)",
            ])
    }

    @Test func itSitsInAListThatScrollsTheOtherWay() throws {
        let regions =
            "{name: list, gestures: [{type: scroll, content: [1000, 900], momentum: no}], children: [{name: s, gestures: [{type: slider, min_distance: 2.5mm}]}]}"
        let steps: [Step] = [
            .down(500, 300), .wait(10), .move(600, 305), .wait(10), .move(600, 500), .wait(10), .up, .wait(70),
            .down(500, 300), .wait(10), .move(505, 250), .wait(10), .up,
        ]
        #expect(
            try play(regions: regions, steps) == [
                "10 s slider began 600,305 value=0.6", "30 s slider ended 600,500 value=0.6",
                "110 list scroll began 505,250 offset=0,50", "120 list scroll ended 505,250 offset=0,50",
                "120 scrolled list 0,50",
            ])
    }

    @Test func itDoesNotMakeWayForMoreFingers() throws {
        let steps: [Step] = [.down(500, 300), .wait(10), .down(700, 300, finger: 1), .wait(10), .up, .up(finger: 1)]
        #expect(
            try play(gestures: "slider, pinch", steps) == [
                "0 pad slider began 500,300 value=0.5", "20 pad slider ended 500,300 value=0.5",
            ])
    }
}

struct DialTests {
    static func path(_ points: (Int32, Int32)...) -> [Step] {
        [.down(600, 300)] + points.flatMap { [.wait(10), .move($0.0, $0.1)] } + [.wait(10), .up]
    }

    @Test func stepsRoundTowardZeroAndOnlyTheirChangesAreReported() throws {
        #expect(
            try play(gestures: "{type: dial, step: 45}", Self.path((600, 280), (600, 260), (600, 200), (600, 400))) == [
                "10 pad dial began 600,280 angle=-11.31 steps=0", "30 pad dial changed 600,200 angle=-45 steps=-1",
                "40 pad dial changed 600,400 angle=45 steps=1", "50 pad dial ended 600,400 angle=45 steps=1",
            ])
    }

    @Test(arguments: [path((505, 305), (495, 305), (400, 300)), path((400, 305))])
    func crossingTheCentreTurnsNothing(steps: [Step]) throws {
        #expect(try play(gestures: "dial", steps) == [])
    }
}
