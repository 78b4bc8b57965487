import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

/// Lists in lists, several fingers on a list, and controls in a list.
struct ListTests {
    static func list(_ name: String = "list", _ options: String = "", height: Int = 2000, _ children: String = "")
        -> String
    {
        "{name: \(name), gestures: [{type: scroll, content: [1000, \(height)], momentum: false, \(options)}], children: [\(children)]}"
    }
    static let slider = "{name: s, frame: [0, 200, 1000, 200], gestures: [{type: slider, range: [0, 100]}]}"
    static let dial = "{name: k, frame: [400, 200, 200, 200], gestures: [dial]}"

    func stroke(_ x: Int32, _ y: Int32, to end: (Int32, Int32), finger: Int32 = 0, resting: Int32 = 10) -> [Step] {
        [
            .down(x, y, finger: finger), .wait(resting), .move(end.0, end.1, finger: finger), .wait(100),
            .up(finger: finger), .wait(100),
        ]
    }

    @Test func aRestingThumbDoesNotKeepAnotherFingerFromScrolling() throws {
        let steps = [.down(30, 550), .wait(500)] + stroke(500, 400, to: (500, 300), finger: 1) + [.up]
        #expect(
            try play(regions: Self.list("list", "", "{name: row, frame: [0, 0, 1000, 500], gestures: [press]}"), steps)
                == [
                    "500 row press began 500,400", "510 row press cancelled 500,300 (rival)",
                    "510 list scroll began 500,300 offset=0,100", "610 list scroll ended 500,300 offset=0,100",
                    "610 scrolled list 0,100",
                ])
    }

    @Test func aFingerTakesOverFromOneThatHasStopped() throws {
        let steps =
            [.down(30, 550), .wait(10), .move(30, 530), .wait(490)] + stroke(500, 400, to: (500, 300), finger: 1) + [
                .up
            ]
        #expect(
            try play(regions: Self.list(), steps) == [
                "10 list scroll began 30,530 offset=0,20", "510 list scroll ended 30,530 offset=0,20",
                "510 list scroll began 500,300 offset=0,120", "610 list scroll ended 500,300 offset=0,120",
                "610 scrolled list 0,120",
            ])
    }

    @Test func twoFingersThatMoveTogetherScrollOnce() throws {
        let steps: [Step] = [
            .down(300, 500), .down(600, 500, finger: 1), .glide(20, [0: (300, 400), 1: (600, 400)]), .wait(100), .up,
            .up(finger: 1),
        ]
        #expect(
            try play(regions: Self.list(), steps) == [
                "10 list scroll began 300,450 offset=0,50", "20 list scroll changed 300,400 offset=0,100",
                "120 list scroll ended 300,400 offset=0,100", "120 scrolled list 0,100",
            ])
    }

    @Test func aSecondFingerStillPinchesAroundAList() throws {
        let steps: [Step] = [
            .down(500, 400), .wait(200), .down(500, 250, finger: 1), .glide(400, [1: (500, 170)]), .wait(10), .up,
        ]
        let log = try play(regions: "{name: page, gestures: [pinch], children: [\(Self.list())]}", steps)
        #expect(Set(log.map { $0.split(separator: " ")[2] }) == ["pinch"])
    }

    @Test(arguments: [
        (2000, 2000, Int32(200), "inner scroll ended 500,200 offset=0,100"),
        (2000, 600, 200, "outer scroll ended 500,200 offset=0,100"),
        (2000, 2000, 400, "inner scroll ended 500,400 offset=0,0"),
        (2000, 600, 400, "outer scroll ended 500,400 offset=0,0"), (600, 600, 400, "row press ended 500,400"),
    ])
    func theInnermostListThatCanMoveTakesTheStroke(outer: Int, inner: Int, y: Int32, end: String) throws {
        let regions = Self.list(
            "outer", "", height: outer, Self.list("inner", "", height: inner, "{name: row, gestures: [press]}"))
        #expect(
            try play(regions: regions, stroke(500, 300, to: (500, y))).filter { $0.contains(" ended") } == [
                "110 " + end
            ])
    }

    @Test(arguments: ["", "min_distance: 40"]) func aListAtItsEndMakesWay(outer: String) throws {
        let steps = stroke(500, 300, to: (500, 200)) + [.down(500, 300), .glide(100, [0: (500, 200)]), .wait(100), .up]
        let log = try play(regions: Self.list("outer", outer, Self.list("inner", height: 700)), steps)
        #expect(log.filter { $0.contains("scrolled") } == ["110 scrolled inner 0,100", "410 scrolled outer 0,100"])
    }

    @Test(arguments: [(1000, []), (2000, ["2260 r7"])] as [(Int32, [String])])
    func aListThatOnlyCreepsCanBePressed(pause: Int32, pressed: [String]) throws {
        let steps = ScrollTests().flick + [.wait(pause)] + Step.tap(50, 50 + 100)
        let log = try play(regions: ScrollTests.list(), steps).filter { $0.contains("press ended") }
        #expect(log.map { String($0.prefix(7)) } == pressed)
    }

    @Test(arguments: [
        ("press", 0, "ended"), ("press", 300, "cancelled"), ("press", 20, "ended"), ("long_press", 300, "cancelled"),
    ])
    func aRowThatMovesFromUnderTheFingerIsNotPressed(gesture: String, y: Int, phase: String) throws {
        let rig = try Rig("{name: row, frame: [0, 0, 500, 100], gestures: [\(gesture)]}")
        let moved = try Rig.configuration("{name: row, frame: [0, \(y), 500, 100], gestures: [\(gesture)]}")
        let log = try rig.play([.down(50, 50), .wait(600), .up], at: 100) { rig.engine.reload(moved, at: $0) }
        let end = phase == "ended" ? "600 row press ended 50,50" : "100 row \(gesture) cancelled 50,50 (moved)"
        #expect(log.filter { $0 != "100 regions_changed" } == ["0 row \(gesture) began 50,50", end])
    }

    @Test(arguments: [
        ((Int32(700), Int32(301)), ["110 s slider began 700,101 value=70", "110 s slider ended 700,101 value=70"]),
        ((800, 310), ["10 s slider began 800,110 value=80", "110 s slider ended 800,110 value=80"]),
        (
            (710, 200),
            [
                "10 list scroll began 710,200 offset=0,100", "110 list scroll ended 710,200 offset=0,100",
                "110 scrolled list 0,100",
            ]
        ),
    ])
    func aSliderAcrossAListTakesTapsAndItsOwnStrokes(end: (Int32, Int32), log: [String]) throws {
        #expect(try play(regions: Self.list("list", "", Self.slider), stroke(700, 300, to: end)) == log)
    }

    @Test func aStrokeAlongAListThatFitsSetsNothing() throws {
        #expect(
            try play(regions: Self.list("list", "", height: 600, Self.slider), stroke(700, 300, to: (700, 220))) == [])
    }

    @Test(arguments: [
        list("list", "axis: horizontal", slider),
        list("list", "", slider.replacing("100]}", with: "100], min_distance: 0}")),
    ])
    func anyOtherSliderWinsOnLanding(regions: String) throws {
        #expect(
            try play(regions: regions, Step.tap(700, 300)) == [
                "0 s slider began 700,100 value=70", "50 s slider ended 700,100 value=70",
            ])
    }

    @Test func aThumbThatRestsOnASliderSetsNothingOnceTheListHasMoved() throws {
        let steps = [.down(700, 300), .wait(500)] + stroke(100, 550, to: (100, 500), finger: 1) + [.up]
        #expect(try play(regions: Self.list("list", "", Self.slider), steps).allSatisfy { $0.contains("list") })
    }

    @Test(arguments: [(Int32(0), (Int32(590), Int32(200)), "list"), (200, (590, 200), "k"), (200, (500, 300), nil)])
    func aDialInAListNeedsARest(rest: Int32, end: (x: Int32, y: Int32), winner: String?) throws {
        let steps: [Step] = [.down(590, 300), .wait(rest), .glide(200, [0: end]), .wait(100), .up]
        let log = try play(regions: Self.list("list", "", Self.dial), steps).filter { $0.contains("ended") }
        #expect(log.map { String($0.split(separator: " ")[1]) } == [winner].compactMap { $0 })
    }

    @Test func aDialNeedsNoRestOnceTheListHasFailed() throws {
        #expect(
            try play(regions: Self.list("list", "", Self.dial), stroke(500, 210, to: (590, 210))) == [
                "10 k dial began 190,10 angle=45", "110 k dial ended 190,10 angle=45",
            ])
    }
}
