import TestSupport
import Testing
import TouchCore
import TouchValues

/// One frame at a time of its own. With `byKernel`, its `SYN_REPORT` has the value 1.
func frame(_ events: [InputEvent], at milliseconds: Int32, byKernel: Bool = false) -> [InputEvent] {
    (events + [InputEvent(type: .sync, code: Sync.report.code, value: byKernel ? 1 : 0)]).map {
        InputEvent(time: .zero + .milliseconds(milliseconds), type: $0.type, code: $0.code, value: $0.value)
    }
}

struct MadeUpReleaseTests {
    typealias Kind = (device: DeviceDescription, press: [InputEvent], release: [InputEvent])

    static let kinds: [Kind] = [
        (device(axes: [.x, .y]), pointer(9, 9) + key(.touch), key(.touch, false)),
        (device(axes: [.x, .y], keys: [.left]), pointer(9, 9) + key(.left), key(.left, false)),
        (device(axes: [.slotX, .slotY]), listed(9, 9) + key(.touch), key(.touch, false)),
        (
            device(axes: slotAxes), slot(0, id: 1, 9, 9) + key(.touch),
            slot(0, id: -1) + [InputEvent(.pressure, 0)] + key(.touch, false)
        ),
        (device(axes: slotAxes, keys: []), slot(0, id: 1, 9, 9), slot(0, id: -1)),
        (
            device(axes: slotAxes, keys: [.touch, .pen]), pointer(9, 9) + key(.pen) + key(.touch),
            key(.pen, false) + key(.touch, false)
        ),
        (
            device(axes: slotAxes, keys: [.touch, .finger], properties: [.semiMultitouch]),
            pointer(9, 9) + key(.finger) + key(.touch), key(.finger, false) + key(.touch, false)
        ),
    ]

    @Test(arguments: kinds.indices) func itCancelsAndTheNextTapWorks(kind: Int) throws {
        let (device, press, release) = Self.kinds[kind]
        let events =
            frame(press, at: 0) + frame(release, at: 50, byKernel: true) + frame(press, at: 900)
            + frame(release, at: 950)
        #expect(
            try Rig("{name: pad, gestures: [tap, long_press]}").play(events, on: device) == [
                "0 pad long_press began 9,9", "50 pad long_press cancelled 9,9 (device_removed)",
                "900 pad long_press began 9,9", "950 pad long_press cancelled 9,9 (lifted)", "950 pad tap ended 9,9",
            ])
    }

    @Test func aPadsSlotThatOutlastsItsKeyDoesNotLandAgain() throws {
        let events =
            frame(slot(0, id: 1, 9, 9) + key(.touch), at: 0) + frame(key(.touch, false), at: 50, byKernel: true)
            + frame(key(.touch), at: 900) + frame(slot(0, id: -1) + key(.touch, false), at: 950)
        #expect(
            try contacts(events, on: device(axes: slotAxes, properties: [.pointer])) == [
                "0 began 9,9", "50 cancelled 9,9 (device_removed)",
            ])
    }

    @Test func aSplitFrameOfProtocolBIsJoined() throws {
        let events =
            frame(slot(0, id: 1, 9, 9) + slot(1, id: 2, 500, 9), at: 0) + frame(slot(0, 20), at: 10, byKernel: true)
            + frame([InputEvent(.slotY, 30)], at: 10) + frame(slot(0, id: -1), at: 20, byKernel: true)
            + frame(slot(1, id: -1), at: 20)
        #expect(
            try contacts(events, on: Rig.panel) == [
                "0 began 9,9", "0 began 500,9", "10 changed 20,30", "20 ended 20,30", "20 ended 500,9",
            ])
    }

    @Test func aTapThatWasCompleteBeforeItIsStillDelivered() throws {
        let (device, press, release) = Self.kinds[0]
        let events =
            frame(press, at: 0) + frame(release, at: 50) + frame(press, at: 100)
            + frame(release, at: 150, byKernel: true)
        #expect(
            try Rig("{name: pad, gestures: [tap, {type: tap, count: 2}]}").play(events, on: device) == [
                "150 pad tap ended 9,9"
            ])
    }
}
