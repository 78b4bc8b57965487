import Testing
import TouchClient
import TouchTesting

/// Dialogs, values, lists and what to draw.
@MainActor struct PanelTests {
    let log = Recorder()

    @Test func aDialogLeavesOnlyTheStopButtonWorking() throws {
        let isAsking = State(wrappedValue: false)
        let screen = try TestScreen {
            Button("stop") { log.note("stop") }.frame(width: 100, height: 100).critical()
            Button("erase") { isAsking.wrappedValue = true }.frame(x: 200, width: 100, height: 100)
            if isAsking.wrappedValue {
                Button("no") { isAsking.wrappedValue = false }.frame(width: 200, height: 100, alignment: .center)
                    .modal()
            }
        }
        try screen.tap((250, 50))
        #expect { try screen.tap("erase") } throws: { "\($0)".contains("modal") }
        for name in ["stop", "no"] { try screen.tap(name) }
        #expect(log.take() == ["stop"] && !isAsking.wrappedValue)
    }

    @Test func rowsInTheFilesListAreDrawnAsTheyLieAfterScrolling() throws {
        let file = """
            size: [800, 480]
            regions: [{name: list, frame: [0, 100, 400, 120], grid: {row_height: 60}, gestures: [scroll], data: {title: Tracks}}]
            """
        let offset = State(wrappedValue: Point.zero)
        let screen = try TestScreen(regionFile: file) {
            Region(inFile: "list") {
                ForEach(0..<50) { row in
                    Button("row \(row)") { log.note("row \(row)") }.data(["number": .number(Double(row))])
                }
            }
            .scrollOffset(offset.projectedValue)
        }
        offset.wrappedValue.y = 630
        try screen.play([.down(x: 50, y: 150), .wait(seconds: 0.2)])
        let drawn = screen.surface.visibleRegions.map { region in
            "\(region.data["title"].string ?? "\(region.data["number"].number ?? -1)") \(region.frame.words) \(region.isPressed)"
        }
        #expect(
            drawn == [
                "Tracks 0 100 400 120 false", "10.0 0 70 400 60 false", "11.0 0 130 400 60 true",
                "12.0 0 190 400 60 false",
            ])
        #expect(screen.surface.visibleRegions.last?.clip?.words == "0 100 400 120")
        try screen.play([.up()])
        #expect(log.take() == ["row 11"])
    }

    @Test func aValueThatTheProgramSetsMovesTheThumbAndThePointer() throws {
        let level = State(wrappedValue: 0.0)
        let screen = try TestScreen {
            Slider(value: level.projectedValue, in: 0...100, thumb: 100).frame(width: 500, height: 80)
            Dial(value: level.projectedValue, in: 0...100, sweep: .degrees(100) * 2).frame(
                y: 200, width: 200, height: 200)
        }
        let shown = { screen.surface.visibleRegions.map { $0.thumbFrame?.words ?? "\($0.angle?.degrees ?? 0)" } }
        level.wrappedValue = 25
        try screen.wait(0)
        #expect(shown() == ["100 0 100 80", "-50.0"])
        try screen.drag(from: Point(x: 110, y: 40), to: Point(x: 310, y: 40))
        #expect(level.wrappedValue == 75 && shown() == ["300 0 100 80", "50.0"])
        try screen.restartDaemon()
        #expect(shown() == ["300 0 100 80", "50.0"])
    }

    @Test func aListSaysWhatMovesItAndRestsOnARow() throws {
        let offset = State(wrappedValue: Point.zero)
        let screen = try TestScreen {
            ScrollView(offset: offset.projectedValue) { Region().frame(height: 7000) }
                .scrollTargetBehavior(.snapping(to: 70)).onScrollPhaseChange { _, new in log.note("\(new)") }
        }
        try screen.play([
            .down(x: 100, y: 400), .glide(to: [0: Point(x: 100, y: 300)], seconds: 0.1), .up(), .wait(seconds: 5),
        ])
        #expect(log.take() == ["interacting", "decelerating", "idle"])
        #expect(offset.wrappedValue.y > 100 && offset.wrappedValue.y.truncatingRemainder(dividingBy: 70) == 0)
    }

    @Test func aGestureTakesARangeOfFingers() throws {
        let screen = try TestScreen { Region().gesture(TapGesture(fingers: 2...3).onEnded { log.note("tap") }) }
        let counts = try (1...4).map { count in
            let landings = (0..<count).map { FingerStep.down(x: 100 + 150 * Double($0), y: 100, finger: $0) }
            try screen.play(
                landings + [.wait(seconds: 0.05)] + (0..<count).map { .up(finger: $0) } + [.wait(seconds: 1)])
            return log.take().count
        }
        #expect(counts == [0, 1, 1, 0])
    }

    @Test func aChildsTapWinsAgainstEitherOrderOfAParentsSimultaneousGestures() throws {
        let child = Region().onTapGesture { log.note("child") }
        let (tap, drag) = (TapGesture().onEnded { log.note("parent") }, DragGesture())
        try TestScreen { Region { child }.gesture(tap.simultaneously(with: drag)) }.tap((9, 9))
        try TestScreen { Region { child }.gesture(drag.simultaneously(with: tap)) }.tap((9, 9))
        #expect(log.take() == ["child", "child"])
    }
}
