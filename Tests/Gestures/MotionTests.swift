import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

struct MotionTests {
    @Test func aDragDoesNotJumpWhenFingersComeAndGo() throws {
        let steps: [Step] = [
            .down(100, 100), .wait(10), .move(120, 100), .wait(10), .down(700, 500, finger: 1), .wait(10),
            .move(700, 520, finger: 1),
            .wait(10), .up, .wait(10), .move(705, 520, finger: 1), .wait(10), .up(finger: 1),
        ]
        #expect(
            try play(gestures: "{type: drag, fingers: [1, 2]}", steps) == [
                "10 pad drag began 120,100 by=20,0", "30 pad drag changed 120,110 fingers=2 by=20,10",
                "50 pad drag changed 125,110 by=25,10", "60 pad drag ended 125,110 by=25,10",
            ])
    }

    @Test(
        arguments: [
            ([.glide(300, [0: (400, 100)]), .wait(79)], 1000),
            ([.glide(300, [0: (400, 100)]), .wait(80)], 0),
            // A rest counts as no motion, however few events it takes.
            ([.glide(100, [0: (200, 100)]), .wait(2000), .move(220, 100), .wait(1)], 200),
            ([.glide(300, [0: (400, 100)]), .glide(20, [0: (390, 100)]), .wait(1)], 0),
            ([.glide(300, [0: (400, 100)]), .glide(100, [0: (350, 100)]), .wait(1)], -500),
        ] as [([Step], Double)])
    func velocityCoversTheLast100Milliseconds(motion: [Step], speed: Double) throws {
        let rig = try Rig("{name: pad, gestures: [drag]}")
        _ = try rig.play(([.down(100, 100)] + motion + [.up]).events)
        guard case .drag(_, let translation, let velocity, let end) = rig.log.entries.last?.event.details else {
            throw CancellationError()
        }
        #expect((velocity - Vector(x: speed, y: 0)).length < 0.01)
        #expect(end == translation + velocity * 0.25)
    }

    @Test(
        arguments: [(200, 0, "right"), (-150, -140, "up_left"), (70, 200, "down"), (100, -200, nil)]
            as [(Int32, Int32, String?)])
    func aSwipeThatListsADiagonalHasEightDirections(x: Int32, y: Int32, direction: String?) throws {
        let log = try play(
            gestures: "{type: swipe, direction: [any, up_left]}",
            [.down(500, 300), .glide(50, [0: (500 + x, 300 + y)]), .wait(10), .up])
        #expect(log == (direction.map { ["60 pad swipe ended \(500 + x),\(300 + y) \($0)"] } ?? []))
    }

    @Test func aPinchKeepsItsScaleWhenAThirdFingerLands() throws {
        let steps: [Step] = [
            .down(400, 300), .down(600, 300, finger: 1), .wait(10), .move(300, 300), .move(700, 300, finger: 1),
            .wait(10),
            .down(500, 300, finger: 2), .wait(10), .move(100, 300), .move(900, 300, finger: 1), .wait(10), .up,
            .up(finger: 1), .up(finger: 2),
        ]
        #expect(
            try play(gestures: "{type: pinch, fingers: [2, 3]}", steps) == [
                "10 pad pinch began 500,300 fingers=2 scale=2", "30 pad pinch changed 500,300 fingers=3 scale=4",
                "40 pad pinch ended 500,300 fingers=3 scale=4",
            ])
    }

    @Test func rotationIsUnbounded() throws {
        let arms: [(Int32, Int32)] = [(0, -100), (-100, 0), (0, 100), (100, 0), (0, -100)]
        let turns: [Step] = arms.flatMap {
            [.wait(10), .move(500 + $0, 300 + $1), .move(500 - $0, 300 - $1, finger: 1)]
        }
        let log = try play(
            gestures: "rotate", [.down(600, 300), .down(400, 300, finger: 1)] + turns + [.wait(10), .up])
        #expect(log.map { $0.split(separator: "=").last } == ["-90", "-180", "-270", "-360", "-450", "-450"])
    }

    @Test(
        arguments: [
            ((400, 200), (620, 200), "drag"), ((350, 320), (700, 320), "pinch"), ((420, 260), (600, 360), "rotate"),
            ((400, 301), (594, 350), "rotate"),
        ] as [((Int32, Int32), (Int32, Int32), String)])
    func theGestureThatFitsTheMotionWins(first: (Int32, Int32), second: (Int32, Int32), winner: String) throws {
        let steps: [Step] = [
            .down(400, 300), .down(600, 300, finger: 1), .glide(10, [0: first, 1: second]), .wait(60), .up,
        ]
        let log = try play(gestures: "rotate, pinch, {type: drag, fingers: 2}", steps)
        #expect(
            log.map { $0.split(separator: " ")[2...3].joined(separator: " ") } == [
                "\(winner) began", "\(winner) ended",
            ])
    }

    @Test func aScrollIsNoPinchEvenAfterTheSwipeHasTimedOut() throws {
        let steps: [Step] = [
            .down(400, 500), .down(500, 500, finger: 1), .glide(3000, [0: (400, 100), 1: (520, 100)]), .wait(10), .up,
        ]
        #expect(try play(gestures: "{type: swipe, fingers: 2}, pinch", steps) == [])
    }

    @Test(arguments: [(150, ["410 pad swipe ended 700,200 right"]), (151, [])] as [(Int32, [String])])
    func aSwipeCoversFourFifthsOfItsPath(depth: Int32, wanted: [String]) throws {
        let steps: [Step] = [
            .down(300, 200), .wait(200), .move(500, 200 + depth), .wait(200), .move(700, 200), .wait(10), .up,
        ]
        #expect(try play(gestures: "swipe", steps) == wanted)
    }

    @Test func jitterDoesNotBendASlowSwipe() throws {
        let moves = (Int32(1)...60).flatMap { [Step.wait(10), .move(300 + $0, 200 + $0 % 2 * 3)] }
        #expect(
            try play(gestures: "swipe", [.down(300, 200)] + moves + [.wait(10), .up]) == [
                "610 pad swipe ended 360,200 right"
            ])
    }

    static let rivals = "{type: drag, fingers: 2}, pinch, rotate"

    func winners(_ steps: [Step]) throws -> [String] {
        try play(gestures: Self.rivals, steps + [.wait(10), .up, .up(finger: 1)]).filter { $0.contains("began") }
    }

    /// The first finger goes 5 mm alone: quickly in the middle of the panel, or slowly with the second at its edge.
    @Test(
        arguments: [(300, 40, "60 pad drag began 432.5,300"), (2, 300, "320 pad drag began 134.5,300")]
            as [(Int32, Int32, String)])
    func aFingerThatStartsLateDoesNotMakeAScrollAPinch(x: Int32, delay: Int32, start: String) throws {
        let y: Int32 = 300
        let steps: [Step] = [
            .down(x, y), .down(x + 200, y, finger: 1), .glide(delay, [1: (x + 225, y)]),
            .glide(100, [0: (x + 100, y), 1: (x + 325, y)]),
        ]
        #expect(try winners(steps).map { $0.prefix(start.count) } == [start[...]])
    }

    @Test(arguments: [(300, "60 pad pinch"), (2, "80 pad pinch")] as [(Int32, String)])
    func aPinchAboutAStillThumbWaitsOnlyBriefly(x: Int32, start: String) throws {
        let y: Int32 = 300
        let steps: [Step] = [.down(x, y), .down(x + 200, y, finger: 1), .glide(200, [1: (x + 300, y)])]
        #expect(try winners(steps).map { $0.prefix(start.count) } == [start[...]])
    }

    @Test func theWaitEndsOnItsTimerThoughNoFingerMoves() throws {
        let steps: [Step] = [
            .down(300, 300), .down(400, 300, finger: 1), .wait(10), .move(400, 340, finger: 1), .wait(500),
        ]
        #expect(try winners(steps) == ["60 pad rotate began 350,320 fingers=2 angle=21.8"])
    }
}
