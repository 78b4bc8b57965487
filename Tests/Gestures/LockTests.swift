import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchRecordings
import TouchValues

struct LockTests {
    let regions = """
        {name: page, gestures: [touch, drag], children: [
          {name: stop, frame: [0, 0, 100, 100], gestures: [tap, {type: tap, name: double, count: 2}]},
          {name: corner, frame: [900, 0, 100, 100], while_locked: true, children: [{name: key, gestures: [press]}]}]}
        """

    func play(_ steps: [Step], lockedAt start: Int32 = 0, until end: Instant = .never, settings: String = "") throws
        -> [String]
    {
        let rig = try Rig(regions, settings: "size: [1000, 600]\n" + settings)
        return try rig.play(steps, at: start) { rig.engine.lock(rig.engine.surfaces, until: end, at: $0) }
    }

    @Test func onlyItsOwnRegionWorksAndNotThatRegionsAncestors() throws {
        let stroke: [Step] = [.down(910, 50), .wait(10), .move(990, 50), .wait(10), .up]
        #expect(
            try play([.wait(10)] + Step.tap(50, 50, thenWait: 40) + stroke) == [
                "0 locked", "100 key press began 10,50", "120 key press ended 90,50",
            ])
    }

    @Test func aTapThatWasWaitingIsNotDelivered() throws {
        #expect(
            try play(Step.tap(50, 50), lockedAt: 100) == [
                "0 page touch began 50,50", "50 page touch ended 50,50", "100 locked",
            ])
    }

    @Test func gesturesUnderWayAreCancelledUnlessTheyWorkWhileLocked() throws {
        #expect(
            try play([.down(950, 50), .wait(200), .up], lockedAt: 100) == [
                "0 key press began 50,50", "0 page touch began 950,50", "100 page touch cancelled 950,50 (locked)",
                "100 locked", "200 key press ended 50,50",
            ])
    }

    @Test func aLockEndsOnTimeAndAFingerThatWasDownPressesNothing() throws {
        let steps: [Step] = [.wait(900), .down(500, 50), .wait(200), .move(600, 50), .wait(10), .up, .wait(90)]
        #expect(
            try play(steps + Step.tap(500, 50), until: .zero + .milliseconds(1000)) == [
                "0 locked", "1000 unlocked", "1200 page touch began 500,50", "1250 page touch ended 500,50",
            ])
    }

    @Test func aTouchStillWakesALockedSurface() throws {
        #expect(
            try play([.wait(2000)] + Step.tap(950, 50), settings: "idle: {after: 1s}") == [
                "0 locked", "1000 idle", "2000 wake", "3050 idle",
            ])
    }

    @Test func aTouchOnADimSurfaceCountsAndOneOnAnIdleSurfaceDoesNot() throws {
        let rig = try Rig("{name: a, gestures: [tap]}", settings: "size: [1000, 600]\nidle: {dim: 1s, after: 3s}")
        #expect(
            try rig.play([.wait(2000)] + Step.tap(9, 9, thenWait: 4000) + Step.tap(9, 9), at: 0) { _ in } == [
                "1000 dim", "2000 wake", "2050 a tap ended 9,9", "3050 dim", "5050 idle", "6050 wake", "7100 dim",
                "9100 idle",
            ])
    }

    @Test func aRenamedSurfaceWakesAndStaysLocked() throws {
        let rig = try Rig("{name: a, gestures: [tap]}", settings: "idle: {after: 1s}")
        let renamed = try RegionFile.parse(
            Array("surfaces: [{name: hall, regions: [{name: a, gestures: [tap]}]}]".utf8))
        let log = try rig.play([.wait(2500)] + Step.tap(9, 9), at: 2000) { time in
            rig.engine.lock(rig.engine.surfaces, until: .never, at: time)
            rig.engine.reload(renamed.0, at: time)
        }
        #expect(
            log == ["1000 idle", "2000 locked", "2000 wake", "2000 unlocked", "2000 locked", "2000 regions_changed"])
        #expect(rig.engine.surfaces.map(\.isLocked) == [true])
    }

    @Test func dimmingMustComeFirst() {
        #expect(throws: (any Error).self) { try Rig("", settings: "idle: {dim: 2min, after: 1min}") }
    }

    @Test func itStaysLockedEvenWithNoDevice() throws {
        let engine = try Rig("").engine
        engine.lock(engine.surfaces, until: .never, at: .zero)
        engine.reload(try RegionFile.parse(Array("surfaces: [{name: hall}]".utf8)).0, at: .zero)
        #expect(engine.surfaces.map(\.isLocked) == [true])
    }
}
