import Testing
import TouchClient
import TouchTesting

/// Notes on Apple's "Handling touches in your view", which is about UIKit's raw touches.
@MainActor struct TouchPhaseTests {
    let log = Recorder()
    let pause = FingerStep.wait(seconds: 0.02)

    func canvas() throws -> TestScreen {
        let note = { (touches: SpatialEventCollection) in
            log.note(touches.map { "\($0.kind) \($0.phase) \(Int($0.location.x))" }.joined(separator: ", "))
        }
        return try TestScreen { Rectangle().gesture(SpatialEventGesture().onChanged(note).onEnded(note)).padding(100) }
    }

    @Test func aTouchBeginsMovesAndEnds() throws {
        try canvas().play([.down(x: 110, y: 200), pause, .move(x: 150, y: 200), pause, .up()])
        #expect(log.take() == ["finger active 10", "finger active 50", "finger ended 50"])
    }

    @Test func theSystemMayCancelATouchBeforeOrAfterItMoves() throws {
        let screen = try canvas()
        try screen.play([
            .down(x: 110, y: 200), pause, .unplug, pause, .down(x: 120, y: 200), pause, .move(x: 150, y: 200), pause,
        ])
        try screen.surface.setLocked(true)
        try screen.wait(0)
        #expect(
            log.take() == [
                "finger active 10", "finger cancelled 10", "finger active 20", "finger active 50",
                "finger cancelled 50",
            ])
    }

    @Test func eachFingerIsATouchOfItsOwn() throws {
        try canvas().play([
            .down(x: 110, y: 200), pause, .down(x: 600, y: 200, finger: 1), pause, .up(), pause, .up(finger: 1),
        ])
        #expect(
            log.take() == [
                "finger active 10", "finger active 10, finger active 500", "finger ended 10, finger active 500",
                "finger ended 500",
            ])
    }

    @Test func aPenIsToldFromAFinger() throws {
        try canvas().play([.down(x: 110, y: 200, kind: .pencil), pause, .up()])
        #expect(log.take() == ["pen active 10", "pen ended 10"])
    }

    @Test func withoutMultitouchOnlyTheFirstFingerIsHeard() throws {
        let screen = try TestScreen { Rectangle().onTouch { log.note("touch", $0) } }
        try screen.play([
            .down(x: 10, y: 20), pause, .down(x: 600, y: 20, finger: 1), pause, .move(x: 700, y: 20, finger: 1), pause,
        ])
        try screen.play([.up(finger: 1), pause, .up()])
        #expect(log.take() == ["touch 10,20", "touch 10,20"])
    }
}
