import Testing
import TouchClient
import TouchTesting

/// Counts attempts at a long press until one succeeds.
private struct Attempts: Component {
    @GestureState private var isHolding = false
    @State private var attempts = 0
    @State private var isDone = false

    var body: some Component {
        let hold = LongPressGesture(minimumDuration: 1)
            .updating($isHolding) { current, state, transaction in state = current }
            .onChanged { _ in self.attempts += 1 }
            .onEnded { _ in self.isDone = true }

        return VStack {
            Rectangle().data("\(attempts)").frame(height: 50)
            Circle().data(isDone ? "done" : isHolding ? "held" : "ready")
                .frame(width: 100, height: 100, alignment: .center)
                .gesture(isDone ? nil : hold)
        }
    }
}

/// Apple, "Adding interactivity with gestures".
@MainActor struct GestureCallbackTests {
    let log = Recorder()
    let landing = FingerStep.down(x: 400, y: 100)

    @Test func aGestureBelongsToTheComponentThatItIsAddedTo() throws {
        struct Dot: Component {
            let log: Recorder

            var body: some Component {
                let tap = TapGesture().onEnded { _ in log.note("tapped") }
                return Circle().frame(width: 100, height: 100, alignment: .center).gesture(tap)
            }
        }
        try TestScreen { Dot(log: log) }.tap((400, 240), (400, 400))
        #expect(log.take() == ["tapped"])
    }

    @Test(arguments: [FingerStep.up(), .move(x: 400, y: 300), .unplug])
    func transientStateIsResetAndPermanentStateStaysWhenAPressFails(failure: FingerStep) throws {
        let screen = try TestScreen { Attempts() }
        try screen.play([landing, .wait(seconds: 0.9)])
        #expect(screen.texts == ["1", "held"])
        try screen.play([failure, .wait(seconds: 2)])
        #expect(screen.texts == ["1", "ready"])
    }

    @Test func aPressEndsWithTheFingerDownAndANilGestureIsThenOff() throws {
        let screen = try TestScreen { Attempts() }
        try screen.tap((400, 100), (400, 100))
        try screen.play([landing, .wait(seconds: 1.01)])
        #expect(screen.texts == ["3", "done"])
        try screen.play([.up(), .wait(seconds: 1), landing, .wait(seconds: 2), .up()])
        #expect(screen.texts == ["3", "done"])
    }

    @Test func aMagnificationUpdatesAtEachChangeAndEndsWithItsLastValue() throws {
        struct Photo: Component {
            let log: Recorder
            @GestureState private var zoom = 1.0

            var body: some Component {
                Rectangle().data("\(zoom)").gesture(
                    MagnifyGesture().updating($zoom) { value, zoom, _ in zoom = value.magnification }
                        .onEnded { log.note("\($0.magnification) about \($0.startAnchor.x) \($0.startAnchor.y)") })
            }
        }
        let screen = try TestScreen { Photo(log: log) }
        try screen.play([.down(x: 150, y: 120), .down(x: 250, y: 120, finger: 1), .wait(seconds: 0.1)])
        let seen = try [100.0, 150].flatMap { half in
            try screen.play([
                .move(x: 200 - half, y: 120), .move(x: 200 + half, y: 120, finger: 1), .wait(seconds: 0.02),
            ])
            return screen.texts
        }
        try screen.play([.up(), .up(finger: 1)])
        #expect(seen + screen.texts + log.take() == ["2.0", "3.0", "1.0", "3.0 about 0.25 0.25"])
    }

    @Test(arguments: [
        (GestureMask.all, ["child", "parent"]), (.gesture, ["parent", "parent"]), (.subviews, ["child"]), (.none, []),
    ])
    func aMaskSaysWhichGesturesStayOn(mask: GestureMask, lines: [String]) throws {
        let screen = try TestScreen {
            HStack {
                Rectangle().onTapGesture { log.note("child") }
                Rectangle()
            }
            .gesture(TapGesture().onEnded { log.note("parent") }, including: mask)
        }
        try screen.tap((100, 100), (700, 100))
        #expect(log.take() == lines)
    }
}
