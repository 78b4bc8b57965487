import TestSupport
import Testing
import TouchRecordings

struct TapTests {
    @Test func aTapIsReportedWhereItLandedInEachSpace() throws {
        let regions = """
            {name: card, frame: [100, 50, 600, 400], children: [{name: box, frame: [20, 30, 100, 100], gestures: [
              tap, {type: tap, name: whole, space: global, priority: simultaneous},
              {type: tap, name: named, space: card, priority: simultaneous}]}]}
            """
        #expect(
            try play(regions: regions, [.down(130, 100), .wait(20), .move(134, 103), .wait(20), .up]) == [
                "40 box tap ended 10,20", "40 box whole ended 130,100", "40 box named ended 30,50",
            ])
    }

    @Test func aLiftIsDeliveredWithAllThatItCauses() throws {
        let rig = try Rig("{name: pad, gestures: [touch, tap]}")
        let log = try rig.play([Step.down(100, 100), .wait(20), .up].events)
        #expect(log == ["0 pad touch began 100,100", "20 pad touch ended 100,100", "20 pad tap ended 100,100"])
        #expect(rig.log.deliveries == [3])
    }

    @Test(arguments: [(15, 1000, true), (16, 100, false), (0, 1001, false)] as [(Int32, Int32, Bool)])
    func reachingALimitSatisfiesIt(distance: Int32, duration: Int32, isTap: Bool) throws {
        let steps: [Step] = [
            .down(100, 100), .wait(10), .move(100 + distance, 100), .wait(10), .move(100, 100), .wait(duration - 20),
            .up,
        ]
        #expect(try play(gestures: "tap", steps) == (isTap ? ["\(duration) pad tap ended 100,100"] : []))
    }

    @Test func aSeriesIsHandedOutToTheHighestCountsThatFit() throws {
        let steps = (0..<5).flatMap { Step.tap(100 + $0, 100, thenWait: 100) }
        #expect(
            try play(gestures: "tap, {type: tap, count: 2}, {type: tap, count: 9}", steps) == [
                "950 pad tap ended 100,100 count=2", "950 pad tap ended 102,100 count=2", "950 pad tap ended 104,100",
            ])
    }

    @Test func aWaitingTapComesBeforeWhateverEndsItsSeries() throws {
        let steps = Step.tap(100, 100, thenWait: 100) + [.down(100, 100), .wait(600), .up]
        #expect(
            try play(gestures: "tap, {type: tap, count: 2}, long_press", steps).suffix(3) == [
                "150 pad long_press began 100,100", "650 pad tap ended 100,100", "650 pad long_press ended 100,100",
            ])
    }

    @Test func aChildsTapWaitsForItsParentsDoubleTap() throws {
        let regions = "{name: page, gestures: [{type: tap, count: 2}], children: [{name: key, gestures: [tap]}]}"
        let steps = Step.tap(9, 9, thenWait: 300) + Step.tap(9, 9, thenWait: 301) + Step.tap(9, 9)
        #expect(try play(regions: regions, steps) == ["400 page tap ended 9,9 count=2", "1051 key tap ended 9,9"])
    }

    @Test func tapsStayInOrderWhenTheNextMissesTheChild() throws {
        let regions =
            "{name: page, gestures: [tap], children: [{name: key, frame: [0, 0, 50, 50], gestures: [{type: tap, count: 2}]}]}"
        #expect(
            try play(regions: regions, Step.tap(40, 9, thenWait: 50) + Step.tap(60, 9)) == [
                "100 page tap ended 40,9", "150 page tap ended 60,9",
            ])
    }

    @Test func twoFingersCanDoubleTapThoughTheyLandApart() throws {
        let once: [Step] = [
            .down(100, 100), .wait(20), .down(300, 100, finger: 1), .wait(40), .up, .wait(10), .up(finger: 1),
            .wait(290),
        ]
        #expect(
            try play(gestures: "tap, {type: tap, fingers: 2}, {type: tap, fingers: 2, count: 2}", once + once) == [
                "430 pad tap ended 200,100 fingers=2 count=2"
            ])
    }

    @Test func twoPeopleCanDoubleTapAtOnceWithMultitouch() throws {
        let once: [Step] = [
            .down(100, 100), .wait(20), .down(800, 100, finger: 1), .wait(20), .up, .wait(20), .up(finger: 1),
            .wait(50),
        ]
        #expect(
            try play(gestures: "{type: tap, multitouch: true}, {type: tap, count: 2, multitouch: true}", once + once)
                == [
                    "150 pad tap ended 100,100 count=2", "170 pad tap ended 800,100 count=2",
                ])
    }

    @Test func aTapThatIsWaitingDoesNotSwallowTheNext() throws {
        let regions =
            "{name: page, gestures: [{type: tap, fingers: 2, priority: high}], children: [{name: key, frame: [0, 0, 50, 50], gestures: [tap]}]}"
        let steps: [Step] =
            [.down(9, 9), .down(500, 9, finger: 1), .wait(50), .up, .wait(50)] + Step.tap(9, 9) + [.up(finger: 1)]
        #expect(try play(regions: regions, steps) == ["100 key tap ended 9,9", "150 key tap ended 9,9"])
    }

    @Test func aFingerThatStrayedBeforeTheSecondLandedSpoilsATwoFingerTap() throws {
        let steps: [Step] = [
            .down(100, 100), .wait(10), .move(130, 100), .wait(10), .move(100, 100), .wait(10),
            .down(200, 100, finger: 1), .wait(10), .up, .up(finger: 1),
        ]
        #expect(try play(gestures: "{type: tap, fingers: 2}", steps) == [])
    }

    @Test func aSeriesThatNeverCompletesDefeatsNobody() throws {
        let regions =
            "{name: page, gestures: [{type: tap, fingers: 2}], children: [{name: photo, frame: [0, 0, 500, 600], gestures: [{type: tap, count: 2}]}]}"
        let steps: [Step] = [.down(450, 9), .down(550, 9, finger: 1), .wait(60), .up, .wait(10), .up(finger: 1)]
        #expect(try play(regions: regions, steps) == ["360 page tap ended 500,9 fingers=2"])
    }

    @Test func aSeriesMayBeLongerThanThereAreContactNumbers() throws {
        let steps = (0..<100).flatMap { _ in Step.tap(9, 9, thenWait: 10) }
        #expect(try play(gestures: "tap, {type: tap, count: 100}", steps) == ["5990 pad tap ended 9,9 count=100"])
    }

    @Test func anAnnouncedTapSaysWhenItIsArmedAndWhenItFails() throws {
        let steps = Step.tap(9, 9, thenWait: 50) + Step.tap(9, 9, thenWait: 500) + Step.tap(9, 9)
        #expect(
            try play(gestures: "{type: tap, count: 2, announce: true}", steps).map {
                $0.replacing(" 9,9 count=2", with: "")
            }
                == [
                    "0 pad tap began", "100 pad tap began", "150 pad tap cancelled (rival)", "150 pad tap ended",
                    "650 pad tap began", "1000 pad tap cancelled (lifted)",
                ])
    }

    @Test func theSpreadCountsFromTheFirstTapOfTheSeries() throws {
        let steps = [100, 140, 180, 180].flatMap { Step.tap($0, 9, thenWait: 10) }
        #expect(try play(gestures: "{type: tap, count: 3}", steps) == [])
    }
}
