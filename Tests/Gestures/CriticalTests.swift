import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchValues

/// Stop buttons.
struct CriticalTests {
    let stop = "{name: stop, frame: [0, 0, 200, 200], critical: true, gestures: [press]}"
    let recipe = """
        {name: stop, frame: [0, 0, 200, 200], while_locked: true,
         gestures: [{type: press, priority: simultaneous, multitouch: true}]}
        """
    let pressed = ["100 stop press began 50,50", "150 stop press ended 50,50"]

    func press(_ regions: String, after change: (Engine) throws -> Void = { _ in }) throws -> [String] {
        let rig = try Rig(regions)
        return try rig.play([.wait(100)] + Step.tap(50, 50), at: 0) { _ in try change(rig.engine) }
    }

    func cover(_ engine: Engine, with options: String = "") throws {
        let regions = #"[{"name": "all", "gestures": ["touch"] \#(options)}]"#
        try engine.setRegions(JSONParser.parse(Array(regions.utf8)), by: .client(1), at: .zero)
    }

    @Test func itLiesAboveLaterRegionsAndItsAncestorsHearNothing() throws {
        let greedy = "gestures: [touch, {type: drag, min_distance: 0, priority: high}]"
        #expect(try press("{name: page, \(greedy), children: [\(stop)]}, {name: later, \(greedy)}") == pressed)
    }

    @Test(arguments: ["", #", "critical": true"#, #", "dead_zone": true"#])
    func noClientCoversItOrTheRecipe(options: String) throws {
        for button in [stop, recipe] { #expect(try press(button) { try cover($0, with: options) } == pressed) }
    }

    @Test func itWorksWhileLockedIdleOrBorrowed() throws {
        #expect(try press(stop) { $0.lock($0.surfaces, until: .never, at: .zero) } == ["0 locked"] + pressed)
        #expect(try press(stop) { $0.surfaces[0].setIdle(true, at: .zero) } == ["0 idle", "100 wake"] + pressed)
        #expect(try press(stop) { $0.pipelines[0].setTaken(true, at: .zero) } == pressed)
    }

    @Test func aHandThatWakesTheScreenPressesNothingElse() throws {
        let rig = try Rig("{name: start, gestures: [press]}, " + stop)
        let slap: [Step] = [
            .wait(100), .down(50, 50), .wait(10), .down(500, 50, finger: 1), .wait(40), .up, .up(finger: 1),
        ]
        let log = try rig.play(slap, at: 0) { rig.engine.surfaces[0].setIdle(true, at: $0) }
        #expect(log == ["0 idle", "100 wake"] + pressed)
    }

    @Test func aJabBesideARestingFingerBeginsAtOnce() throws {
        let jab: [Step] = [
            .down(50, 50), .wait(500), .down(70, 50, finger: 1), .wait(30), .up(finger: 1), .wait(70), .up,
        ]
        for button in [stop, recipe] {
            #expect(
                try play(regions: button, jab) == [
                    "0 stop press began 50,50", "500 stop press began 70,50", "530 stop press ended 70,50",
                    "600 stop press ended 50,50",
                ])
        }
    }

    @Test func itsOwnLongPressDoesNotCancelIt() throws {
        let regions = "{name: stop, critical: true, gestures: [press, long_press]}"
        #expect(
            try play(regions: regions, [.down(9, 9), .wait(600), .up]) == [
                "0 stop press began 9,9", "0 stop long_press began 9,9", "500 stop long_press ended 9,9",
                "600 stop press ended 9,9",
            ])
    }

    @Test func itStopsACoastingListAndIsPressed() throws {
        let list = """
            {name: list, gestures: [{type: scroll, content: [1000, 9000]}],
             children: [{name: stop, frame: [0, 0, 200, 9000], critical: true, gestures: [press]}]}
            """
        let fling: [Step] = [.down(500, 500), .wait(10), .move(500, 480), .wait(10), .up, .wait(5)]
        #expect(
            try play(regions: list, fling + Step.tap(50, 50)) == [
                "10 list scroll began 500,480 offset=0,20", "25 list scroll ended 500,480 fingers=0 offset=0,20",
                "25 scrolled list 0,20", "25 stop press began 50,70", "75 stop press ended 50,70",
            ])
    }

    @Test func onlyALaterDeadZoneCoversItAndCheckSaysSo() throws {
        let zone = "{name: bezel, frame: [0, 0, 60, 600], dead_zone: true}"
        func warnings(_ regions: String) throws -> [String] {
            try Rig.configuration(regions).layoutWarnings.map { String($0.message.prefix(55)) }
        }
        #expect(try press(stop + ", " + zone) == [])
        #expect(try warnings(stop + ", " + zone) == ["the dead zone 'bezel' covers the critical region 'stop'"])
        #expect(try press(zone + ", " + stop) == pressed)
        #expect(try warnings(zone + ", " + stop + ", {name: later, frame: [99, 0, 400, 600], gestures: [tap]}") == [])
    }

    @Test(arguments: [(UInt32(7), "stop"), (0, "pad")])
    func aClientsRisesAboveLaterClientsOfItsOwnUserOnly(user: UInt32, hit: String) throws {
        let rig = try Rig("")
        for (id, user, region) in [(1, 7, stop), (2, user, "{name: pad, gestures: [press]}")] {
            let regions = try Rig.configuration(region).surfaces[0].regions
            try rig.engine.setRegions(regions, on: rig.engine.surfaces[0], by: .client(id), user: user, at: .zero)
        }
        #expect(try rig.play(Step.tap(9, 9).events) == ["0 \(hit) press began 9,9", "50 \(hit) press ended 9,9"])
    }

    @Test func aDisabledOneCoversNothing() throws {
        let regions = "{name: stop, critical: true, enabled: false, gestures: [press]}, {name: b, gestures: [tap]}"
        #expect(try press(regions) == ["150 b tap ended 50,50"])
    }
}
