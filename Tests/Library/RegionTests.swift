import Testing
import TouchClient
import TouchTesting

@MainActor final class RegionTests {
    var log: [String] = []
    var isDragging = false
    var rows = ["a", "b", "c"]

    func drag(_ word: String, space: CoordinateSpace = .local) -> some Gesture {
        DragGesture(coordinateSpace: space)
            .onChanged { _ in (self.isDragging, self.rows) = (true, ["new", "c", "b", "a"]) }
            .onEnded { self.log.append("\(word) \($0.startLocation.y)") }
    }

    func endOfDrag(@RegionBuilder _ content: @escaping @MainActor () -> [Region]) throws -> [String] {
        (log, isDragging, rows) = ([], false, ["a", "b", "c"])
        try TestScreen(width: 300, height: 300, content).drag(from: Point(x: 50, y: 110), to: Point(x: 250, y: 110))
        return log
    }

    @Test func aDragOutlastsRegionsThatComeAndGoBeforeIt() throws {
        let ends = try endOfDrag {
            if self.isDragging { Region() }
            switch self.isDragging {
            case true: [Region(), Region()]
            case false: Region()
            }
            for _ in self.rows { Region() }
            Region { Region().gesture(self.drag("kept")) }
        }
        #expect(ends == ["kept 110.0"])
    }

    @Test func theBranchesOfAnIfAreDifferentRegions() throws {
        let ends = try endOfDrag {
            if self.isDragging { Region().gesture(self.drag("new")) } else { Region().gesture(self.drag("old")) }
        }
        #expect(ends == [])
    }

    @Test func rowsKeepTheirGesturesByTheirIDs() throws {
        let each = try endOfDrag { VStack { ForEach(self.rows, id: \.self) { Region().gesture(self.drag($0)) } } }
        #expect(each == ["b 10.0"])
        let loop = try endOfDrag {
            VStack { for row in self.rows { Region().gesture(self.drag(row), isEnabled: row == "b").id(row) } }
        }
        #expect(loop == ["b 10.0"])
    }

    @Test func anyValueMayBeAnID() throws {
        let ids = ["", "a", "a", "line\nbreak", String(repeating: "é", count: 5000), "\u{201c}"]
        let screen = try TestScreen(width: 600, height: 100) {
            HStack { ForEach(ids, id: \.self) { id in Button { self.log.append(id) } } }
        }
        for index in ids.indices { try screen.tap(x: Double(index) * 100 + 50, y: 50) }
        #expect(log == ids)
    }

    @Test func aNamedSpaceIsTheNearestAncestors() throws {
        let ends = try endOfDrag {
            VStack {
                ForEach(0..<3) { _ in
                    Region { Region().gesture(self.drag("row", space: .named("row"))) }.coordinateSpace(name: "row")
                }
            }
            .coordinateSpace(name: "row")
        }
        #expect(ends == ["row 10.0"])
    }

    @Test(arguments: [(Double.nan, 9.0), (0, -1), (0, .nan), (.infinity, 9), (0, -.infinity)])
    func aBadFrameIsReportedOnceAndSparesTheOtherRegions(x: Double, width: Double) throws {
        let surface = TouchSurface()
        surface.onEvent = { if case .error(let error) = $0 { self.log.append(error.message) } }
        let screen = try TestScreen(width: 300, height: 300, surface: surface) {
            Region("good").onTapGesture { self.log.append("good") }
            Region("bad").frame(x: x, width: width, height: 300).onTapGesture { self.log.append("bad") }
        }
        for _ in 0..<2 { try screen.tap(x: 5, y: 5) }
        #expect(log.first?.hasPrefix("region 'bad': its frame's ") == true && log.dropFirst() == ["good", "good"])
    }

    @Test func aBadValueGivesOneErrorThatNamesItsRegionAndTheRestWorks() throws {
        let regions: [(Region, String)] = [
            (
                Region("a") {
                    Region("twin")
                    Region("twin")
                }, "region 'twin': another region has its name"
            ),
            (Region("a") { Region("b") }.hitSlop(Double.nan), "region 'a': 'hit_slop'"),
            (Region { Region("b").contentShape(.circle.scale(.nan)) }, "region 'b': 'scale'"),
            (Region("c").onTapGesture(count: -1) {}, "region 'c': 'count'"),
            (Slider(value: .constant(0), step: Double.nan).named("d"), "region 'd': 'step'"),
            (Grid(columns: 0, rowHeight: 9) { Spacer() }.named("e"), "region 'e': its number of columns"),
            (Button("Stop") {}.hitSlop(-1), "is the button 'Stop'"),
        ]
        for (region, words) in regions {
            let surface = TouchSurface()
            var log: [String] = []
            surface.onEvent = { if case .error(let error) = $0 { log.append(error.message) } }
            let screen = try TestScreen(width: 300, height: 300, surface: surface) {
                Button("good") { log.append("good") }
                region
            }
            for _ in 0..<2 { try screen.tap(x: 150, y: 150) }
            #expect(log.first?.contains(words) == true && log.dropFirst() == ["good", "good"], "\(log)")
        }
    }

    @Test func aRowOfAScrolledListInTheFileKeepsItsLocalSpace() throws {
        let file = """
            size: [300, 300]
            rotate: 90
            regions: [{name: list, gestures: [scroll], children: [{name: row, frame: [0, 400, 300, 100], gestures: [tap]}]}]
            """
        let screen = try TestScreen(regionFile: file) {
            Region(inFile: "list").scrollOffset(.constant(Point(x: 0, y: 200)))
            Region(inFile: "row").onTapGesture { self.log.append("\($0.x) \($0.y)") }
        }
        try screen.tap("row")
        #expect(log == ["150.0 50.0"])
    }

    @Test func aScriptThatCannotBePlayedSaysWhy() throws {
        let screen = try TestScreen(width: 9, height: 9) { Region() }
        let steps: [(FingerStep, String)] = [
            (.up(), "finger 0 is not down"), (.down(x: .nan, y: 0), "a finger cannot be at nan, 0.0"),
            (.down(x: 0, y: 0, finger: 64), "finger 64 is not from 0 to 63"),
            (.wait(seconds: -1), "-1.0 s is not from 0 to a day"),
        ]
        for (step, message) in steps { #expect { try screen.play([step]) } throws: { "\($0)" == message } }
    }
}

@MainActor struct LockedSurfaceTests {
    @Test func aProgramLocksAndOnlyItsOwnButtonUnlocks() throws {
        let surface = TouchSurface()
        var log: [String] = []
        surface.onUpdate = { if log.last != "\(surface.isLocked)" { log.append("\(surface.isLocked)") } }
        let screen = try TestScreen(width: 800, height: 480, surface: surface) {
            HStack {
                Button("clean") { try? surface.setLocked(true, for: 30) }
                Button("done") { try? surface.setLocked(false) }.whileLocked()
            }
        }
        for label in ["clean", "done", "clean"] { try screen.tap(label) }
        try screen.wait(29)
        try screen.tap("clean")
        try screen.wait(1)
        #expect(log == ["false", "true", "false", "true", "false"])
    }
}
