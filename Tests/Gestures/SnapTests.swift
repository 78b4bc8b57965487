import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

struct SnapTests {
    static func list(_ snap: String, rows: Int = 20) -> String {
        ScrollTests.list(rows: rows, options: "snap: \(snap)")
    }

    func drag(by distance: Int32, resting: Int32) -> [Step] {
        let end: [Int32: (Int32, Int32)] = [0: (50, 390 - distance)]
        return [.down(50, 390), .glide(200, end), .wait(resting), .up]
    }

    func rests(_ log: [String]) -> [String] { log.filter { $0.contains("scrolled") } }

    @Test(arguments: [
        (list("100"), Int32(130), Int32(200), "752 scrolled list 0,100"),
        (list("100"), 200, 200, "400 scrolled list 0,200"),
        (list("100"), 200, 10, "1714 scrolled list 0,700"), (list("20mm"), 160, 200, "752 scrolled list 0,200"),
        (list("300", rows: 7), 360, 200, "752 scrolled list 0,400"), (list("page"), 140, 200, "752 scrolled list 0,0"),
        (list("page"), 280, 10, "258 scrolled list 0,300"),
    ])
    func itRestsOnTheNearestSnapPoint(regions: String, distance: Int32, rest: Int32, end: String) throws {
        #expect(rests(try play(regions: regions, drag(by: distance, resting: rest))) == [end])
    }

    @Test(arguments: [4, 6, 8, 40], [20, 60, 200, 380] as [Int32])
    func itTakesAtMost400msLongerThanTheCoast(rows: Int, distance: Int32) throws {
        let ends = try ["none", "170", "page"].map { snap in
            let rig = try Rig(Self.list(snap, rows: rows))
            _ = try rig.play(drag(by: distance, resting: 10).events)
            return try #require(rig.log.entries.last).event.time
        }
        #expect(ends.allSatisfy { $0 - ends[0] <= .milliseconds(400) })
    }

    @Test func aListThatAFingerHasStoppedGoesOnWhenThatLifts() throws {
        let log = try play(regions: Self.list("page"), drag(by: 200, resting: 200) + [.wait(20)] + Step.tap(50, 150))
        #expect(
            log.filter { !$0.contains("changed") }.suffix(5) == [
                "420 list scroll ended 50,90 fingers=0 offset=0,213.1", "420 scrolled list 0,213.1",
                "470 list scroll began 200,150 fingers=0 offset=0,213.1",
                "822 list scroll ended 200,150 fingers=0 offset=0,300",
                "822 scrolled list 0,300",
            ])
    }

    @Test func aCancelledScrollJumpsToASnapPoint() throws {
        #expect(
            try play(regions: Self.list("100"), [.down(50, 390), .wait(10), .move(50, 220)]).suffix(2) == [
                "10 list scroll cancelled 50,120 offset=0,200 (device_removed)", "10 scrolled list 0,200",
            ])
    }

    @Test func anAnimatedOffsetIsReportedAsACoast() throws {
        let rig = try Rig(ScrollTests.list())
        let log = try rig.play([], at: 100) { time in
            let news = try rig.engine.setScroll(
                ofRegion: "list", to: Vector(x: 0, y: 530), animated: true, by: .file, at: time)
            #expect(news == nil)
        }
        #expect(
            log.filter { !$0.contains("changed") } == [
                "100 list scroll began 200,150 fingers=0 offset=0,0",
                "452 list scroll ended 200,150 fingers=0 offset=0,530",
                "452 scrolled list 0,530",
            ])
        #expect(log.count == 24 && rig.engine.deadline == .never)
    }
}
