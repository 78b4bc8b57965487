import Testing
import TouchClient
import TouchTesting

/// Hacking with Swift, "How to detect the location of a tap inside a view".
@MainActor struct TapLocationTests {
    let log = Recorder()

    @Test(arguments: [(0.0, 0.0), (300, 120)])
    func aTapIsMeasuredFromItsShapeWhereverThatLies(x: Double, y: Double) throws {
        let screen = try TestScreen {
            Circle().frame(width: 100, height: 100).onTapGesture { log.note("local", $0) }.padding(.leading, x).padding(
                .top, y)
        }
        try screen.tap((x + 50, y + 50), (x + 30, y + 60))
        #expect(log.take() == ["local 50,50", "local 30,60"])
    }

    @Test func theGlobalSpaceIsTheScreens() throws {
        let screen = try TestScreen {
            Circle().frame(width: 100, height: 100, alignment: .center).onTapGesture(coordinateSpace: .global) {
                log.note("global", $0)
            }
        }
        try screen.tap((400, 240), (100, 100))
        #expect(log.take() == ["global 400,240"])
    }

    /// Lands in a row 160 points high, moves within it, leaves it, and lifts outside.
    func stroke(inRow row: Double, on screen: TestScreen) throws -> [String] {
        let y = row * 160
        try screen.play([
            .down(x: 100.4, y: y + 50.6), .wait(seconds: 0.02), .move(x: 120, y: y + 60), .wait(seconds: 0.02),
        ])
        try screen.play([.move(x: 120, y: y + 170), .wait(seconds: 0.02), .up()])
        return log.take()
    }

    @Test func onTouchReportsThePartsThatWereAskedForInWholePoints() throws {
        let screen = try TestScreen {
            VStack {
                Rectangle().padding().background(Rectangle()).onTouch { log.note("\($0.x) \($0.y)") }
                Rectangle().padding().onTouch(limitToBounds: false) { log.note("free", $0) }
                Rectangle().padding().onTouch(type: .started) { log.note("start", $0) }
            }
        }
        #expect(try stroke(inRow: 0, on: screen) == ["100.0 51.0", "120.0 60.0"])
        #expect(try stroke(inRow: 1, on: screen) == ["free 100,51", "free 120,60", "free 120,170", "free 120,170"])
        #expect(try stroke(inRow: 2, on: screen) == ["start 100,51"])
    }

    @Test func anInterruptionCountsAsAnEnd() throws {
        let screen = try TestScreen { Rectangle().onTouch(type: [.moved, .ended]) { log.note("end", $0) } }
        try screen.play([.down(x: 5, y: 6), .wait(seconds: 0.02), .unplug])
        #expect(log.take() == ["end 5,6"])
    }

    @Test func aModifierCanLayATouchAreaOfTheSameSizeOverAnyComponent() throws {
        struct Tracking: ComponentModifier {
            let report: (Point) -> Void

            func body(content: Content) -> some Component {
                content.overlay(Rectangle().named("area").onTouch(type: .started, perform: report))
            }
        }
        let screen = try TestScreen {
            Capsule().frame(width: 200, height: 60, alignment: .center).modifier(Tracking { log.note("touch", $0) })
        }
        try screen.tap((310, 220), (100, 100))
        #expect(try screen.box("area") == "300 210 200 60")
        #expect(log.take() == ["touch 10,10"])
    }
}
