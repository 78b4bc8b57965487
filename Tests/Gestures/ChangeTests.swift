import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchServer
import TouchValues

/// Regions that change under a finger.
struct ChangeTests {
    let slider = "{name: slider, frame: [50, 0, 500, 200], gestures: [drag]}"
    let drag: [Step] = [.down(100, 100), .wait(10), .move(120, 100), .wait(20), .move(130, 100), .wait(10), .up]
    let began = "10 slider drag began 70,100 by=20,0"

    @Test func anUnchangedGestureCarriesOnInTheSpaceItStartedWith() throws {
        let rig = try Rig(slider)
        let moved = try Rig.configuration(
            "{name: new, gestures: [touch]}, {name: slider, frame: [600, 0, 9, 9], gestures: [tap, drag]}")
        #expect(
            try rig.play(drag, at: 20) { rig.engine.reload(moved, at: $0) } == [
                began, "20 regions_changed", "30 slider drag changed 80,100 by=30,0",
                "40 slider drag ended 80,100 by=30,0",
            ])
    }

    @Test(arguments: [("{type: drag, min_distance: 1}", ""), ("drag", "invert_x: true")])
    func otherOptionsOrSurfaceKeysCancelIt(gesture: String, settings: String) throws {
        let rig = try Rig(slider)
        let changed = try Rig.configuration(
            "{name: slider, gestures: [\(gesture)]}", settings: "size: [1000, 600]\n\(settings)")
        #expect(
            try rig.play(drag, at: 20) { rig.engine.reload(changed, at: $0) } == [
                began, "20 slider drag cancelled 70,100 by=20,0 (reload)", "20 regions_changed",
            ])
    }

    @Test func switchingIsAllOrNothing() throws {
        let rig = try Rig(slider)
        let log = try rig.play(drag, at: 20) { time in
            #expect(throws: ChangeError.self) {
                try rig.engine.setEnabled(enable: ["nope"], disable: ["slider"], reset: false, by: .client(1), at: time)
            }
            #expect(rig.log.lines == [began])
            try rig.engine.setEnabled(enable: [], disable: ["slider"], reset: false, by: .client(1), at: time)
        }
        #expect(log == [began, "20 slider drag cancelled 70,100 by=20,0 (disabled)"])
    }

    @Test func aSwitchOutlastsAReloadUntilTheFileChangesItsMind() throws {
        let rig = try Rig("{name: a, gestures: [tap]}")
        func isEnabled(afterLoading flag: Bool) throws -> Bool {
            rig.engine.reload(try Rig.configuration("{name: a, enabled: \(flag), gestures: [tap]}"), at: .zero)
            return rig.engine.surfaces[0].lists[0].switches["a"] ?? flag
        }
        try rig.engine.setEnabled(enable: [], disable: ["a"], reset: false, by: .client(1), at: .zero)
        #expect(
            try [isEnabled(afterLoading: true), isEnabled(afterLoading: false), isEnabled(afterLoading: true)] == [
                false, false, true,
            ])
    }

    @Test func aClientsRegionsLieAboveTheFilesButNotAboveItsDeadZones() throws {
        let rig = try Rig("{name: pad, gestures: [tap]}, {name: bezel, frame: [0, 0, 20, 100%], dead_zone: true}")
        let own = try JSONParser.parse(
            Array(#"[{"name":"pad","frame":[0,0,100,100],"gestures":[{"type":"tap","name":"own"}]}]"#.utf8))
        let steps =
            [Step.wait(10)] + Step.tap(10, 50, thenWait: 50) + Step.tap(50, 50, thenWait: 50) + Step.tap(500, 50)
        #expect(
            try rig.play(steps, at: 0) { try rig.engine.setRegions(own, by: .client(1), at: $0) } == [
                "160 pad own ended 50,50", "260 pad tap ended 500,50",
            ])
    }

    @Test func aSurfaceThatLosesItsIdleKeyWakes() throws {
        let rig = try Rig("{name: a, gestures: [tap]}", settings: "size: [1000, 600]\nidle: {after: 1s}")
        let awake = try Rig.configuration("{name: a, gestures: [tap]}")
        #expect(
            try rig.play([.wait(3000)] + Step.tap(9, 9), at: 2000) { rig.engine.reload(awake, at: $0) } == [
                "1000 idle", "2000 wake", "2000 regions_changed", "3050 a tap ended 9,9",
            ])
    }

    @Test func lostInputInventsNoLongPress() throws {
        let rig = try Rig("{name: stop, gestures: [long_press]}")
        let log = try rig.play([.down(9, 9)], at: 10) { _ in
            rig.engine.pipelines[0].interrupt(because: .suspend, at: Instant(seconds: 0, microseconds: 900_000))
        }
        #expect(log == ["0 stop long_press began 9,9", "900 stop long_press cancelled 9,9 (suspend)"])
    }

    @Test func aSwitchOutlastsManyReloadsOfSeveralSurfaces() throws {
        let file = "surfaces: [{name: left, regions: [{name: admin}]}, {name: right, regions: [{name: b}]}]"
        let (engine, configuration) = (try Rig("").engine, try RegionFile.parse(Array(file.utf8)).0)
        engine.reload(configuration, at: .zero)
        try engine.setEnabled(enable: [], disable: ["admin"], reset: false, by: .file, at: .zero)
        for _ in 0..<3 { engine.reload(configuration, at: .zero) }
        #expect(engine.snapshots(for: .file, at: .zero).flatMap(\.summaries).map(\.isEnabled) == [false, true])
    }
}
