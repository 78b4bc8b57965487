import TestSupport
import Testing
import TouchCore

struct UnknownPositionTests {
    typealias Kind = (device: DeviceDescription, press: [InputEvent], x: Axis, y: Axis, lift: [InputEvent])

    static let kinds: [Kind] = [
        (Rig.panel, slot(0, id: 1), .slotX, .slotY, slot(0, id: -1)),
        (device(axes: [.x, .y]), key(.touch), .x, .y, key(.touch, false)),
    ]

    func log(_ events: [InputEvent], on device: DeviceDescription, _ gestures: String) throws -> [String] {
        try Rig("{name: pad, gestures: [\(gestures)]}").play(events, on: device)
    }

    @Test(arguments: kinds.indices) func aContactWaitsForItsMissingCoordinate(kind: Int) throws {
        let (device, press, x, y, lift) = Self.kinds[kind]
        let events = frames(press + [InputEvent(x, 140)], [InputEvent(x, 141)], [InputEvent(y, 301)], lift)
        #expect(
            try log(events, on: device, "touch, tap, swipe") == [
                "20 pad touch began 140,301", "20 pad touch changed 141,301", "30 pad touch ended 141,301",
                "30 pad tap ended 140,301",
            ])
    }

    @Test(arguments: kinds.indices) func atAnEarlyLiftItCanOnlyDragOrSwipe(kind: Int) throws {
        let (device, press, _, y, lift) = Self.kinds[kind]
        let events = frames(press + [InputEvent(y, 100)], lift, press, [InputEvent(y, 400)], lift)
        #expect(try log(events, on: device, "tap, long_press, swipe") == ["40 pad swipe ended 500,400 down"])
    }

    @Test func itIsStillATouchAndMayBeATapsSecondFinger() throws {
        let events = frames(slot(0, id: 1, 100, 100) + slot(1, id: 2, 200), slot(0, id: -1), slot(1, id: -1))
        #expect(
            try log(events, on: Rig.panel, "{type: touch, multitouch: true}, {type: tap, fingers: 2}") == [
                "0 pad touch began 100,100", "10 pad touch began 200,300", "10 pad touch ended 100,100",
                "20 pad touch ended 200,300", "20 pad tap ended 150,200 fingers=2",
            ])
    }

    @Test(arguments: kinds.indices) func aFirstValueThatComesLateIsNoMovement(kind: Int) throws {
        let (device, press, x, y, lift) = Self.kinds[kind]
        let events =
            frame(press + [InputEvent(y, 100)], at: 0) + frame([InputEvent(x, 900)], at: 150)
            + frame([InputEvent(x, 880)], at: 160) + frame(lift, at: 170)
        #expect(
            try log(events, on: device, "{type: drag, min_distance: 0}") == [
                "100 pad drag began 500,100 by=0,0", "160 pad drag changed 480,100 by=-20,0",
                "170 pad drag ended 480,100 by=-20,0",
            ])
    }

    @Test func theHeadersPointerGivesOnlyTheFirstContactItsStart() throws {
        var panel = Rig.panel
        panel.initialState = pointer(140, 300)
        let events = frames(slot(0, id: 1, 141), slot(0, id: -1), slot(1, id: 2, 700), slot(1, id: -1))
        #expect(try log(events, on: panel, "tap") == ["10 pad tap ended 141,300"])
    }

    @Test func onATouchpadItStillTaps() throws {
        let events = frames(slot(0, id: 1, 140) + key(.touch), slot(0, id: -1) + key(.touch, false))
        #expect(
            try log(events, on: device(axes: slotAxes, properties: [.pointer]), "tap") == ["10 pad tap ended 140,300"])
    }
}
