import TestSupport
import Testing
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchValues

struct ScrollTests {
    /// A list of 400 x 300 at 0,100, with rows of 100.
    static func list(rows: Int = 20, options: String = "", row: String = "press") -> String {
        let children = (0..<rows).map { "{name: r\($0), gestures: [\(row)]}" }.joined(separator: ", ")
        return
            "{name: list, frame: [0, 100, 400, 300], grid: {row_height: 100}, gestures: [{type: scroll, \(options)}], children: [\(children)]}"
    }
    let flick: [Step] = [.down(50, 390), .glide(200, [0: (50, 190)]), .wait(10), .up]

    func ends(_ log: [String]) -> [String] { log.filter { !$0.contains(" changed ") && !$0.contains(" began ") } }

    @Test func theContentFollowsTheWholeTranslationAndStopsAtItsEnds() throws {
        let steps: [Step] =
            [.down(50, 350)] + [300, 50, 20, 400, 340].flatMap { [.wait(100), .move(90, $0)] } + [.wait(100), .up]
        #expect(
            try play(regions: Self.list(rows: 5), steps) == [
                "0 r2 press began 50,50", "100 r2 press cancelled 90,0 (rival)",
                "100 list scroll began 90,200 offset=0,50",
                "200 list scroll changed 90,-50 offset=0,200", "400 list scroll changed 90,300 offset=0,0",
                "500 list scroll changed 90,240 offset=0,60", "600 list scroll ended 90,240 offset=0,60",
                "600 scrolled list 0,60",
            ])
    }

    @Test(arguments: [
        (list(), "2514 list scroll ended 50,90 fingers=0 offset=0,694.54"),
        (list(rows: 6), "322 list scroll ended 50,90 fingers=0 offset=0,300"),
        (list(rows: 5), "210 list scroll ended 50,90 offset=0,200"),
        (list(options: "momentum: false"), "210 list scroll ended 50,90 offset=0,200"),
    ])
    func aFlickCoastsUntilItIsSlowOrAtTheEnd(regions: String, end: String) throws {
        let rig = try Rig(regions)
        #expect(try rig.play(flick, at: 0) { _ in }.dropLast().last == end)
        #expect(rig.engine.deadline == .never)
    }

    @Test func theFingerThatStopsItCanOnlyScroll() throws {
        let regions = "{name: page, gestures: [touch, swipe], children: [\(Self.list())]}"
        let steps = flick + [.wait(20), .down(50, 150), .wait(100), .move(50, 250), .wait(100), .up]
        #expect(
            try play(regions: regions, steps).drop { !$0.hasPrefix("226") } == [
                "226 list scroll changed 50,90 fingers=0 offset=0,215.75",
                "230 list scroll ended 50,90 fingers=0 offset=0,215.75",
                "230 scrolled list 0,215.75", "330 list scroll began 50,150 offset=0,115.75",
                "430 list scroll ended 50,150 offset=0,115.75", "430 scrolled list 0,115.75",
            ])
    }

    @Test(arguments: [("press", ["50 r0 press cancelled 50,50 (moved)"]), ("tap", [])])
    func anotherFingerOnARowPressesNothingOnceItMoves(row: String, cancelled: [String]) throws {
        let steps: [Step] = [
            .down(350, 390), .wait(10), .move(350, 370), .wait(10), .down(50, 130, finger: 1), .wait(30),
            .move(350, 369),
            .wait(100), .up(finger: 1), .wait(10), .up,
        ]
        #expect(
            ends(try play(regions: Self.list(row: row), steps)).filter { !$0.contains("r2") } == cancelled + [
                "160 list scroll ended 350,269 offset=0,21", "160 scrolled list 0,21",
            ])
    }

    @Test func settingTheOffsetEndsTheScrollAndIsClamped() throws {
        let rig = try Rig(Self.list())
        let log = try rig.play(flick + [.wait(100)] + Step.tap(50, 150), at: 100) { time in
            let news = try rig.engine.setScroll(ofRegion: "list", to: Vector(x: 9, y: 9e99), by: .client(1), at: time)
            rig.log.send(try #require(news), at: time)
        }
        #expect(
            ends(log).dropFirst() == [
                "100 list scroll ended 50,190 offset=0,100", "100 scrolled list 0,1700", "360 r17 press ended 50,50",
            ])
    }

    @Test(arguments: [(30, [], "r2"), (4, ["1000 scrolled list 0,100"], "r1")])
    func theOffsetOutlastsAReloadThatMayClampIt(rows: Int, news: [String], pressed: String) throws {
        let options = "momentum: false"
        let (rig, changed) = (
            try Rig(Self.list(options: options)),
            try Rig.configuration(Self.list(rows: rows, options: options), settings: "size: [1000, 600]\ngrab: all")
        )
        let log = try rig.play(flick + [.wait(1000)] + Step.tap(50, 150), at: 1000) {
            rig.engine.reload(changed, at: $0)
        }
        #expect(Array(ends(log).dropFirst(3)) == news + ["1000 regions_changed", "1260 \(pressed) press ended 50,50"])
    }

    @Test func aClientsOffsetOutlastsItsNextRegionsAndNeedsNoDevice() throws {
        let rig = try Rig("")
        func declare(rows: Int) throws -> [Notice] {
            let regions = try Rig.configuration(Self.list(rows: rows)).surfaces[0].regions
            return try rig.engine.setRegions(regions, on: rig.engine.surfaces[0], by: .client(1), at: .zero)
        }
        _ = try declare(rows: 5)
        let news =
            try [rig.engine.setScroll(ofRegion: "list", to: Vector(x: 0, y: 999), by: .client(1), at: .zero)].compactMap
        { $0 }
            + declare(rows: 9) + declare(rows: 4)
        for notice in news { rig.log.send(notice, at: .zero) }
        #expect(rig.log.lines == ["0 scrolled list 0,200", "0 scrolled list 0,100"])
        #expect(news.allSatisfy { $0.isVisible(to: .client(1)) && !$0.isVisible(to: .client(2)) })
    }

    @Test func allDevicesOfASurfaceShareTheContent() throws {
        let rig = try Rig(Self.list())
        let log = try rig.play(flick, at: 230) { time in
            let pen = try #require(rig.engine.attach(Rig.panel, as: "pen", origin: .chosen, at: time))
            pen.feed(([.wait(230)] + Step.tap(50, 150, thenWait: 20) + Step.tap(50, 150)).events)
        }
        #expect(
            ends(log).dropFirst() == [
                "230 list scroll ended 50,90 fingers=0 offset=0,215.75", "230 scrolled list 0,215.75",
                "350 r2 press ended 50,65.75",
            ])
    }
}
