import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

struct ArbitrationTests {
    @Test func aLongPressEndsOnItsTimerAndThenHoldsItsFinger() throws {
        #expect(
            try play(gestures: "tap, long_press, drag", [.down(9, 9), .wait(700), .move(300, 9), .wait(10), .up]) == [
                "0 pad long_press began 9,9", "500 pad long_press ended 9,9",
            ])
    }

    @Test func aShortHoldThatHasServedItsTimeBeatsATapAtTheLift() throws {
        let gestures = "tap, {type: long_press, name: long, min_duration: 2s}, {type: long_press, name: short}"
        #expect(
            try play(gestures: gestures, [.down(9, 9), .wait(800), .up]) == [
                "0 pad long began 9,9", "0 pad short began 9,9", "800 pad long cancelled 9,9 (lifted)",
                "800 pad short ended 9,9",
            ])
    }

    @Test(arguments: ["{type: long_press, with: drag}, drag", "long_press, {type: drag, with: [long_press]}"])
    func gesturesThatGoWithEachOtherAreNoRivals(gestures: String) throws {
        #expect(
            try play(gestures: gestures, [.down(9, 9), .wait(700), .move(300, 9), .wait(100), .up]).map {
                $0.split(separator: " ").prefix(4).joined(separator: " ")
            } == [
                "0 pad long_press began", "500 pad long_press ended", "700 pad drag began", "800 pad drag ended",
            ])
    }

    @Test func aDragAfterALongPressTakesItsFingers() throws {
        let steps: [Step] = [
            .down(100, 100), .down(200, 100, finger: 1), .wait(600), .glide(10, [0: (100, 140), 1: (200, 140)]),
            .wait(10), .up,
        ]
        #expect(
            try play(gestures: "{type: long_press, fingers: 2}, {type: drag, after: long_press}", steps) == [
                "0 pad long_press began 150,100 fingers=2", "500 pad long_press ended 150,100 fingers=2",
                "610 pad drag began 150,140 fingers=2 by=0,40", "620 pad drag ended 150,140 fingers=2 by=0,40",
            ])
    }

    @Test func losersAreCancelledBeforeTheWinnerBegins() throws {
        let regions = "{name: list, gestures: [drag], children: [{name: row, gestures: [touch, long_press]}]}"
        #expect(
            try play(regions: regions, [.down(100, 100), .wait(10), .move(100, 114), .wait(10), .up]) == [
                "0 row touch began 100,100", "0 row long_press began 100,100", "10 row touch changed 100,114",
                "10 row long_press cancelled 100,114 (rival)", "10 row touch cancelled 100,114 (rival)",
                "10 list drag began 100,114 by=0,14", "20 list drag ended 100,114 by=0,14",
            ])
    }

    @Test(arguments: [("pinch", true), ("{type: pinch, priority: simultaneous}", false)])
    func aDragMakesWayOnlyForARival(other: String, makesWay: Bool) throws {
        let steps: [Step] = [
            .down(100, 100), .wait(10), .move(120, 100), .wait(10), .down(500, 100, finger: 1), .wait(10), .up,
            .up(finger: 1),
        ]
        let end = makesWay ? "20 pad drag cancelled 120,100 by=20,0 (fingers)" : "30 pad drag ended 120,100 by=20,0"
        #expect(try play(gestures: "drag, \(other)", steps) == ["10 pad drag began 120,100 by=20,0", end])
    }

    @Test func highGesturesRankOutermostFirstAndNormalOnesInnermostFirst() throws {
        func nest(_ priorities: [String]) -> String {
            zip(["a", "b", "c"], priorities).reversed().reduce("") {
                "{name: \($1.0), gestures: [{type: tap, priority: \($1.1)}], children: [\($0)]}"
            }
        }
        #expect(try play(regions: nest(["normal", "normal", "normal"]), Step.tap(9, 9)) == ["50 c tap ended 9,9"])
        #expect(try play(regions: nest(["high", "high", "normal"]), Step.tap(9, 9)) == ["50 a tap ended 9,9"])
    }

    @Test(arguments: [
        ("cancel", ["10 box touch cancelled 150,50 outside (outside)"]),
        ("track", ["10 box touch changed 150,50 outside", "20 box touch ended 150,50 outside"]),
        ("ignore", ["20 box touch cancelled 150,50 outside (outside)"]),
    ])
    func aTouchThatLeavesItsRegion(mode: String, rest: [String]) throws {
        let regions = "{name: box, frame: [0, 0, 100, 100], gestures: [{type: touch, outside: \(mode)}]}"
        #expect(
            try play(regions: regions, [.down(50, 50), .wait(10), .move(150, 50), .wait(10), .up]) == [
                "0 box touch began 50,50"
            ] + rest)
    }

    @Test func theExplanationHasTheNumbers() throws {
        let rig = try Rig("{name: key, frame: [0, 0, 100, 100], gestures: [tap]}")
        _ = try rig.play(
            (Step.tap(104, 50, thenWait: 50) + [.down(50, 50), .wait(10), .move(67, 50), .wait(10), .up]).events)
        #expect(
            rig.explanations == [
                "0 replay contact 0 landed at 104,50: hit no region; missed 'key' by 4 points (hit_slop 0)",
                "0.1 replay contact 1 landed at 50,50: hit 'key'", "0.1 replay   'key' tap armed with 1 finger",
                "0.11 replay   'key' tap failed: moved 3.4 mm, limit 3 mm", "0.12 replay contact 1 lifted",
            ])
    }

    @Test func aLongPressThatHasEndedTakesNoFurtherFinger() throws {
        let regions =
            "{name: page, gestures: [{type: long_press, fingers: [1, 2]}], children: [{name: stop, frame: [600, 0, 99, 99], gestures: [tap]}]}"
        #expect(
            try play(regions: regions, [.down(9, 9), .wait(800), .down(609, 9, finger: 1), .wait(50), .up(finger: 1)])
                == [
                    "0 page long_press began 9,9", "500 page long_press ended 9,9", "850 stop tap ended 9,9",
                ])
    }

    @Test(
        arguments: [(1, [.wanted, .wanted, .free]), (2, [.wanted, .claimed, .claimed])]
            as [(Int, [ArenaContact.Status])])
    func aContactIsWantedUntilItsSeriesIsDecided(taps: Int, wanted: [ArenaContact.Status]) throws {
        let regions = try Rig.configuration("{name: pad, gestures: [touch, {type: tap, count: 2}]}").surfaces[0].regions
        let layout = Layout(
            [RegionList(regions)], metrics: SurfaceMetrics(size: Size(width: 99, height: 99), physicalSize: nil))
        let arena = Arena(layout: layout, sink: EventLog())
        var (contacts, statuses): ([ArenaContact], [ArenaContact.Status]) = ([], [])
        var frame = ContactFrame()
        for number in 0..<taps {
            contacts.append(arena.land(number, Contact(position: .zero), on: layout.regions[0]))
            if number == 0 { statuses.append(contacts[0].status) }
            frame.lifted = ContactSet(only: number)
            arena.apply(frame)
        }
        statuses.append(contacts[0].status)
        arena.advance(to: .zero + .milliseconds(301))
        #expect(statuses + [contacts[0].status] == wanted)
    }
}
