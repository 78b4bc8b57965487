import Testing
import TouchClient
import TouchTesting

@MainActor final class ControlTests {
    var log: [String] = []
    @State var isPressed = false
    @State var speed = 0.0
    @State var angle = Angle.degrees(5)
    @State var offset = Point.zero

    func list(count: Int = 20) -> ScrollView {
        ScrollView(offset: $offset) {
            VStack {
                ForEach(0..<count) { row in HStack { Button("\(row)") { self.log.append("\(row)") }.frame(height: 100) }
                }
            }
        }
    }

    @Test func aButtonIsPressedWhileTheFingerIsInsideAndActsAtTheLift() throws {
        let screen = try TestScreen(width: 800, height: 480) {
            Button(isPressed: self.$isPressed) { self.log.append("action") }.frame(width: 200, height: 200)
        }
        screen.surface.onUpdate = { self.log.append("\(self.isPressed)") }
        try screen.play(.stroke() + .hold)
        #expect(log == ["true", "false", "false", "true", "action", "false"])
    }

    @Test func aButtonThatHasRepeatedDoesNotActAgainAtTheLift() throws {
        let screen = try TestScreen(width: 800, height: 480) {
            HStack { Button("Jog \(self.log.count)") { self.log.append("jog") } }.buttonRepeatBehavior(.enabled)
        }
        try screen.tap("Jog 0")
        #expect(log.count == 1)
        try screen.play([.down(x: 9, y: 9), .wait(seconds: 0.65), .up(), .wait(seconds: 9)])
        #expect(log.count == 4)
    }

    @Test func aSliderAndADialSetTheirBindings() throws {
        let screen = try TestScreen(width: 400, height: 400) {
            VStack {
                Slider(value: self.$speed, in: 0...100, step: 5) { self.log.append("\($0) \(self.speed)") }
                Dial(angle: self.$angle, step: .degrees(20))
            }
        }
        try screen.drag(from: Point(x: 40, y: 50), to: Point(x: 305, y: 50))
        for _ in 0..<2 { try screen.drag(from: Point(x: 200, y: 220), to: Point(x: 280, y: 300)) }
        #expect(log == ["true 0.0", "false 75.0"] && angle == .degrees(165))
    }

    @Test func stacksAndGridsPlaceTheirChildren() throws {
        let screen = try TestScreen(width: 400, height: 300) {
            VStack(alignment: .trailing, spacing: 10) {
                Region("title").frame(width: 100, height: .percent(10))
                HStack {
                    Region("side").frame(width: 100)
                    Grid(columns: 3) { ForEach(0..<6) { Button("\($0)") {} } }
                }
                HStack {
                    Spacer().frame(height: 20)
                    Button("ok") {}.frame(width: 80, height: 50).onFrameChange { self.log.append("\($0.center.y)") }
                }
            }
        }
        let frames = try ["title", "side", "4", "ok"].map(screen.frame)
        #expect(frames[0] == Frame(x: 300, y: 0, width: 100, height: 30))
        #expect(frames[1] == Frame(x: 0, y: 40, width: 100, height: 200))
        #expect(frames[2] == Frame(x: 200, y: 140, width: 100, height: 100))
        #expect(frames[3] == Frame(x: 320, y: 250, width: 80, height: 50) && log == ["275.0"])
    }

    @Test func aListScrollsByFingerAndByItsBinding() throws {
        let screen = try TestScreen(width: 300, height: 300) { self.list() }
        try screen.drag(from: Point(x: 9, y: 290), to: Point(x: 9, y: 40))
        try screen.tap(x: 9, y: 60)
        #expect(offset.y == 250)
        offset.y = .infinity
        screen.surface.update()
        try screen.tap(x: 9, y: 60)
        #expect(offset.y == 1700 && log == ["3", "17"])
    }

    @Test(arguments: [true, false])
    func offsetsAndPagesAreRestoredAfterARestart(hasBinding: Bool) throws {
        let file =
            "size: [300, 400]\nregions: [{name: home, gestures: [tap]}, {name: menu, enabled: false, gestures: [tap]}]"
        let screen = try TestScreen(regionFile: file) {
            ScrollView(offset: hasBinding ? self.$offset : nil) {
                ForEach(0..<9) { row in Button { self.log.append("\(row)") }.frame(height: 100) }
            }
            .frame(height: 300)
            for page in ["home", "menu"] { Region(inFile: page).onTapGesture { self.log.append(page) } }
        }
        try screen.surface.setEnabled(enable: ["menu"], disable: ["home"])
        try screen.surface.setEnabled(enable: ["home", "misspelt"])
        try screen.drag(from: Point(x: 9, y: 290), to: Point(x: 9, y: 40))
        for _ in 0..<2 { try screen.restartDaemon() }
        try screen.tap(x: 9, y: 60)
        try screen.tap(x: 9, y: 350)
        #expect(log == ["3", "menu"])
    }

    @Test func aRestartUnderAFingerPressesNothing() throws {
        let screen = try TestScreen(width: 300, height: 300) {
            Button(isPressed: self.$isPressed) { self.log.append("action") }
        }
        try screen.play([.down(x: 9, y: 9)])
        #expect(isPressed)
        try screen.restartDaemon()
        #expect(!isPressed && log == [])
    }
}
