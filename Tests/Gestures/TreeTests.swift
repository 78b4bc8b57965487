import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

/// Clients' regions under a parent of the file, and modal regions.
struct TreeTests {
    static let list = """
        {name: page, gestures: [swipe], children: [{name: list, frame: [0, 0, 600, 600], grid: {row_height: 100}, gestures: [scroll],
          children: [{name: head, gestures: [press]}]}]}
        """
    static let dialog = """
        {name: dialog, modal: true, enabled: false, frame: [300, 200, 400, 200], children: [{name: ok, frame: [0, 0, 99, 99], gestures: [press]}]},
        {name: stop, frame: [900, 0, 99, 99], critical: true, gestures: [press]}
        """

    @discardableResult
    func attach(_ count: Int, _ prefix: String = "row", to rig: Rig, parent: String? = "list", by client: Int = 1)
        throws -> [Notice]
    {
        let rows = (0..<count).map { "{name: \(prefix)\($0), gestures: [press]}" }.joined(separator: ", ")
        let regions = try Rig.configuration(rows).surfaces[0].regions
        return try rig.engine.setRegions(
            regions, on: rig.engine.surfaces[0], parent: parent, by: .client(client), at: .zero)
    }

    func layout(of rig: Rig) throws -> Layout {
        try #require(rig.engine.pipeline(of: rig.engine.surfaces[0], at: .zero)).layout
    }

    func show(_ name: String, in rig: Rig, at time: Instant) throws {
        try rig.engine.setEnabled(enable: [name], disable: [], reset: false, by: .file, at: time)
    }

    @Test func rowsFillTheGridScrollAndCompeteWithTheirAncestors() throws {
        let rig = try Rig(Self.list)
        try attach(10, to: rig)
        let scroll: [Step] = [.down(50, 550), .wait(10), .move(50, 10), .wait(100), .up, .wait(40)]
        let swipe: [Step] = [.down(50, 50), .wait(50), .move(400, 50), .wait(10), .up]
        #expect(
            try rig.play((Step.tap(50, 150, thenWait: 50) + scroll + swipe).events) == [
                "0 row0 press began 50,50", "50 row0 press ended 50,50", "100 row4 press began 50,50",
                "110 row4 press changed 50,-490 outside", "110 row4 press cancelled 50,-490 outside (rival)",
                "110 list scroll began 50,10 offset=0,500",
                "210 list scroll ended 50,10 offset=0,500", "210 scrolled list 0,500", "250 row4 press began 50,50",
                "310 row4 press cancelled 400,50 (rival)", "310 page swipe ended 400,50 right",
            ])
    }

    @Test func eachClientsRowsFollowThoseBeforeThemAndCloseUp() throws {
        let rig = try Rig(Self.list)
        try attach(8, to: rig)
        #expect(try attach(1, "other", to: rig, by: 2) == [.regionsChanged])
        _ = try rig.engine.setScroll(ofRegion: "list", to: Vector(x: 0, y: 9999), by: .file, at: .zero)
        #expect(try layout(of: rig).hit(SurfacePoint(x: 9, y: 599))?.region.spec.name == "other0")
        rig.engine.removeRegions(of: .client(1), at: .zero)
        #expect(rig.log.lines == ["0 scrolled list 0,0", "0 regions_changed"])
        #expect(try layout(of: rig).hit(SurfacePoint(x: 9, y: 150))?.region.spec.name == "other0")
    }

    @Test func replacedRowsAreFreedAFewAtATimeOrAtTheNextChange() throws {
        struct Weak { weak var region: Region? }
        let rig = try Rig(Self.list)
        try attach(2500, to: rig)
        var rows = try layout(of: rig).regions.suffix(2500).map(Weak.init)
        try attach(2, "other", to: rig)
        var left: [Int] = []
        while rig.engine.hasDiscarded {
            rig.engine.freeSomeDiscarded()
            left.append(rows.count { $0.region != nil })
        }
        #expect(left == [2500, 500, 0])
        rows = try layout(of: rig).regions.suffix(2).map(Weak.init)
        try attach(1, "other", to: rig)
        try attach(1, "other", to: rig)
        #expect(rows.map { $0.region?.spec.name } == ["other0", nil])
    }

    @Test func rowsGoWithTheirParentAndComeBack() throws {
        let rig = try Rig(Self.list)
        try attach(2, to: rig)
        for (regions, names) in [("", []), ("", []), (Self.list, ["page", "list", "head", "row0", "row1"])] {
            rig.engine.reload(try Rig.configuration(regions), at: .zero)
            #expect(try layout(of: rig).regions.map(\.spec.name) == names)
        }
        #expect(rig.log.lines == ["0 error"] + Array(repeating: "0 regions_changed", count: 3))
    }

    @Test func anUnknownParentOrANameInTwoSetsChangesNothing() throws {
        let rig = try Rig(Self.list)
        try attach(1, to: rig)
        for parent in ["lsit", "page", nil] {
            #expect(throws: ChangeError.self) { try attach(2, to: rig, parent: parent) }
        }
        #expect(try layout(of: rig).regions.map(\.spec.name) == ["page", "list", "head", "row0"])
    }

    @Test func aModalRegionCancelsWhatIsOutsideAndIgnoresTheNextQuarterSecond() throws {
        let rig = try Rig(Self.list + ", " + Self.dialog)
        try attach(1, to: rig, parent: nil)
        let held: [Step] = [.down(50, 50), .wait(200), .up, .wait(10)]
        let taps = [(310, 210), (910, 10), (310, 210), (50, 50)].flatMap { Step.tap($0, $1, thenWait: 40) }
        #expect(
            try rig.play(held + taps, at: 100) { try show("dialog", in: rig, at: $0) } == [
                "0 row0 press began 50,50", "100 row0 press cancelled 50,50 (disabled)", "300 stop press began 10,10",
                "350 stop press ended 10,10", "390 ok press began 10,10", "440 ok press ended 10,10",
            ])
    }

    @Test(arguments: [(312, 100, false), (312, 400, true), (400, 100, true)])
    func theSecondHalfOfADoubleTapDoesNotReachWhatADialogCovered(x: Int32, pause: Int32, acts: Bool) throws {
        let rig = try Rig("{name: beneath, gestures: [tap]}, " + Self.dialog.replacing("enabled: false, ", with: ""))
        let lines = try rig.play(Step.tap(310, 210, thenWait: pause) + Step.tap(x, 210), at: 60) {
            try rig.engine.setEnabled(enable: [], disable: ["dialog"], reset: false, by: .file, at: $0)
        }
        let beneath = acts ? ["\(100 + pause) beneath tap ended \(x),210"] : []
        #expect(lines == ["0 ok press began 10,10", "50 ok press ended 10,10"] + beneath)
    }

    @Test func theDesktopGetsNothingFromBesideAModalRegion() throws {
        let rig = try Rig(
            Self.dialog.replacing("enabled: false,", with: ""), settings: "size: [1000, 600]\ngrab: regions")
        let (pipeline, twin) = (
            try #require(rig.engine.attach(Rig.panel, as: "panel", origin: .chosen, at: .zero)), TwinOutput()
        )
        pipeline.twinOutput = twin
        pipeline.feed((Step.tap(50, 50, thenWait: 50) + Step.tap(600, 300)).events)
        #expect(twin.events.isEmpty && pipeline.deadline == .never)
    }

    @Test func whatIsOnTopForTheFingerIsDrawnLast() throws {
        let rig = try Rig(Self.dialog + ", " + Self.list)
        try attach(1, "top", to: rig, parent: nil)
        try attach(1, to: rig)
        try attach(1, "hidden", to: rig, by: 2)
        #expect(
            try layout(of: rig).drawingOrder(for: .client(1)).map(\.spec.name) == [
                "page", "list", "head", "row0", "top0", "dialog", "ok", "stop",
            ])
    }

    @Test(arguments: [
        ("ok", false, "is switched off, along with 'dialog'"), ("row9", false, "is scrolled out of sight"),
        ("row0", true, "is covered by the modal region 'dialog'"),
    ])
    func aNameThatNoFingerCanReachSaysWhy(name: String, showsDialog: Bool, cause: String) throws {
        let rig = try Rig(Self.list + ", " + Self.dialog)
        try attach(10, to: rig)
        if showsDialog { try show("dialog", in: rig, at: .zero) }
        #expect { try rig.engine.locate(region: name, for: .client(2), at: .zero) } throws: {
            ($0 as? ChangeError)?.message == "region '\(name)' \(cause)"
        }
    }

    @Test func landingsAreCountedForTheFilesRegions() throws {
        let rig = try Rig("{name: key, frame: [0, 0, 100, 100], hit_slop: 10, gestures: [tap]}")
        _ = try rig.play([50, 50, 105, 500].flatMap { Step.tap($0, 50, thenWait: 400) }.events)
        let counts = rig.engine.surfaces[0].landings
        #expect([counts["key"].hits, counts["key"].nearMisses, counts.misses] == [2, 1, 1])
    }
}
