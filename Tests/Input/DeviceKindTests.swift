import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

/// Raw frames, 10 ms apart.
func frames(_ frames: [InputEvent]...) -> [InputEvent] {
    frames.enumerated().flatMap { index, events in
        (events + [InputEvent(.report)]).map {
            InputEvent(time: .zero + .milliseconds(Int32(index) * 10), type: $0.type, code: $0.code, value: $0.value)
        }
    }
}

func device(axes: [Axis], keys: [Key] = [.touch], properties: Set<Property> = [.direct]) -> DeviceDescription {
    var device = Rig.panel
    device.axes = Dictionary(uniqueKeysWithValues: axes.map { ($0, Rig.panel.axes[$0] ?? AxisInfo(max: 100)) })
    (device.codes, device.properties) = ([.key: Set(keys.map(\.code))], properties)
    return device
}

func slot(_ number: Int32, id: Int32? = nil, _ x: Int32? = nil, _ y: Int32? = nil) -> [InputEvent] {
    [
        InputEvent(.slot, number), id.map { InputEvent(.trackingID, $0) }, x.map { InputEvent(.slotX, $0) },
        y.map { InputEvent(.slotY, $0) },
    ].compactMap { $0 }
}

func pointer(_ x: Int32, _ y: Int32) -> [InputEvent] { [InputEvent(.x, x), InputEvent(.y, y)] }
func listed(_ x: Int32, _ y: Int32) -> [InputEvent] {
    [InputEvent(.slotX, x), InputEvent(.slotY, y), InputEvent(.contactReport)]
}
func key(_ key: Key, _ isDown: Bool = true) -> [InputEvent] { [InputEvent(key, isDown: isDown)] }

let slotAxes: [Axis] = [.x, .y, .slot, .slotX, .slotY, .trackingID]

func contacts(_ events: [InputEvent], on device: DeviceDescription, settings: String = "") throws -> [String] {
    let rig = try Rig(
        "{name: pad, gestures: [{type: touch, multitouch: true}]}", settings: "size: [1000, 600]\n" + settings)
    return try rig.play(events, on: device).map { $0.replacing(" pad touch", with: "") }
}

struct DeviceKindTests {
    @Test(arguments: [Key.touch, .left]) func aSingleTouchPanelLiftsWhereItLastWas(touch: Key) throws {
        let events = frames(key(touch) + pointer(300, 200), pointer(0, 0) + key(touch, false))
        #expect(
            try contacts(events, on: device(axes: [.x, .y], keys: [touch])) == ["0 began 300,200", "10 ended 300,200"])
    }

    @Test func aPenHoversUntilItTouchesAndHasPressure() throws {
        let events = frames(
            key(.pen) + pointer(5, 5), key(.touch) + pointer(9, 9) + [InputEvent(.pressure, 50)], key(.touch, false))
        #expect(
            try contacts(events, on: device(axes: [.x, .y, .pressure], keys: [.touch, .pen])) == [
                "10 began 9,9 pen pressure=0.5", "20 ended 9,9 pen pressure=0.5",
            ])
    }

    @Test func aPenMayShareANodeWithFingers() throws {
        let events = frames(
            key(.pen) + key(.touch) + pointer(9, 9), key(.touch, false) + key(.pen, false),
            slot(0, id: 1, 50, 50) + pointer(50, 50) + key(.touch))
        #expect(
            try contacts(events, on: device(axes: slotAxes, keys: [.touch, .pen])).prefix(3) == [
                "0 began 9,9 pen", "10 ended 9,9 pen", "20 began 50,50",
            ])
    }

    @Test func aPadsCancelledSlotDoesNotLandAgainWhenItsKeyComesBack() throws {
        let events = frames(
            slot(0, id: 1, 9, 9) + key(.touch), [InputEvent(.dropped)] + key(.touch, false), slot(0, 10), key(.touch))
        #expect(
            try contacts(events, on: device(axes: slotAxes, properties: [.pointer])) == [
                "0 began 9,9", "10 cancelled 9,9 (overflow)",
            ])
    }

    @Test func protocolAKeepsFingersApartAndTakesALeapForAnotherFinger() throws {
        let events = frames(
            listed(100, 100) + listed(300, 100), listed(305, 100) + listed(100, 100), listed(305, 100),
            listed(900, 500), [InputEvent(.contactReport)])
        #expect(
            try contacts(events, on: device(axes: [.slotX, .slotY], keys: [])) == [
                "0 began 100,100", "0 began 300,100", "10 changed 305,100", "20 ended 100,100",
                "30 cancelled 305,100 (replaced)",
                "30 began 900,500", "40 ended 900,500",
            ])
    }

    @Test(arguments: [true, false]) func aSplitListOfProtocolALiftsNoFinger(endsWithSplit: Bool) throws {
        let split = [InputEvent(type: .sync, code: Sync.report.code, value: 1)]
        let list = listed(100, 100) + [InputEvent(.slotX, 500)] + split + Array(listed(500, 100).dropFirst())
        var events = frames(list, list, [InputEvent(.contactReport)])
        for index in events.indices.dropLast() where endsWithSplit && events[index].is(.report) {
            events[index].value = 1
        }
        #expect(
            try contacts(events, on: device(axes: [.slotX, .slotY], keys: [])) == [
                "0 began 100,100", "0 began 500,100", "20 ended 100,100", "20 ended 500,100",
            ])
    }

    @Test(arguments: [true, false]) func aFrameThatEndsWithASplitIsNeitherLostNorOvertaken(lifts: Bool) throws {
        let events =
            frame(listed(100, 100), at: 0) + frame(listed(160, 100), at: 495, byKernel: true)
            + (lifts ? frame([InputEvent(.contactReport)], at: 1000) : [])
        let log = try Rig("{name: pad, gestures: [long_press]}").play(
            events, on: device(axes: [.slotX, .slotY], keys: []))
        #expect(log == ["0 pad long_press began 100,100", "495 pad long_press cancelled 160,100 (moved)"])
    }

    @Test func aProtocolALiftThatWasLostLeavesNothingOnTheDevice() throws {
        let rig = try Rig("")
        let panel = device(axes: [.slotX, .slotY])
        let pipeline = try #require(rig.engine.attach(panel, as: "panel", origin: .chosen, at: .zero))
        pipeline.feed(frames(listed(9, 9) + key(.touch), [InputEvent(.dropped)] + key(.touch, false)))
        #expect(!pipeline.isTouched)
    }

    @Test(arguments: [(10, []), (150, ["150 pad touch began 9,9", "160 pad touch ended 9,9"])] as [(Int32, [String])])
    func aFingerHeldThroughASuspendDoesNotLandAgain(delay: Int32, wanted: [String]) throws {
        let rig = try Rig("{name: pad, gestures: [touch]}")
        let pipeline = try #require(rig.engine.attach(device(axes: [.x, .y]), as: "panel", origin: .chosen, at: .zero))
        pipeline.feed(frames(pointer(9, 9) + key(.touch)))
        pipeline.interrupt(because: .suspend, at: .zero)
        pipeline.feed(frames(key(.touch, false)))
        pipeline.feed(
            frames(key(.touch), key(.touch, false)).map {
                InputEvent(time: $0.time + .milliseconds(delay), type: $0.type, code: $0.code, value: $0.value)
            })
        #expect(rig.log.lines == ["0 pad touch began 9,9", "0 pad touch cancelled 9,9 (suspend)"] + wanted)
    }

    @Test(arguments: [
        ([InputEvent(.slotPressure, 20)], [InputEvent(.slotPressure, 0)]), (key(.touch), key(.touch, false)),
        ([InputEvent(.touchMajor, 5)] + key(.touch), []),
    ])
    func protocolAWithASizeOfZeroGoesByPressureOrKeyUntilItSendsASize(press: [InputEvent], lift: [InputEvent]) throws {
        let sizeless = [InputEvent(.touchMajor, 0), InputEvent(.slotX, 9), InputEvent(.slotY, 9)]
        let events = frames(sizeless, sizeless + press, sizeless + lift, sizeless)
        #expect(
            try contacts(events, on: device(axes: [.slotX, .slotY, .touchMajor])) == ["10 began 9,9", "20 ended 9,9"])
    }

    @Test func aDialIsNoFinger() throws {
        let events = frames(slot(0, id: 1, 9, 9) + [InputEvent(.toolType, 10)], slot(0, id: -1))
        #expect(try contacts(events, on: device(axes: slotAxes + [.toolType])) == [])
    }

    @Test(arguments: [true, false]) func aFloodOfProtocolAContactsDoesNotHang(hasIDs: Bool) throws {
        func flood(_ first: Int32) -> [InputEvent] {
            (0..<40).flatMap { [InputEvent(.trackingID, first + $0)] + listed(10 + $0 * 20, 50) }
        }
        let log = try contacts(
            frames(flood(0), flood(100), [InputEvent(.contactReport)]),
            on: device(axes: [.slotX, .slotY] + (hasIDs ? [.trackingID] : [])))
        #expect(log.count { $0.contains("began") } == (hasIDs ? 30 : 15))
    }

    @Test func aSemiMultitouchPadsJumpIsNoMovement() throws {
        let (one, two) = (Key.fingerCounts[0], Key.fingerCounts[1])
        let events = frames(
            key(one) + pointer(100, 100), key(one, false) + key(two) + pointer(700, 400), pointer(700, 300),
            pointer(705, 300), key(two, false))
        #expect(
            try contacts(events, on: device(axes: slotAxes, keys: [.touch, one, two], properties: [.semiMultitouch]))
                == [
                    "0 began 100,100", "10 began 100,100", "30 changed 105,100", "30 changed 105,100",
                    "40 ended 105,100", "40 ended 105,100",
                ])
    }

    @Test func aPadsThirdFingerMovesWithItsFirstAndNeverPinches() throws {
        let three = Key.fingerCounts[2]
        let events = frames(
            slot(0, id: 1, 100, 100) + slot(1, id: 2, 400, 100) + key(.touch) + key(three), slot(1, 490),
            slot(0, id: -1) + slot(1, id: -1) + key(three, false))
        let rig = try Rig(
            "{name: pad, gestures: [{type: pinch, fingers: 3, priority: simultaneous}, {type: drag, fingers: 3}]}")
        #expect(
            try rig.play(events, on: device(axes: slotAxes, keys: [.touch] + Key.fingerCounts, properties: [.pointer]))
                == [
                    "10 pad drag began 230,100 fingers=3 by=30,0", "20 pad drag ended 230,100 fingers=3 by=30,0",
                ])
    }

    @Test func aPalmFlaggedInTheFrameOfItsReleaseIsStillCancelled() throws {
        let events = frames(slot(0, id: 1, 9, 9), [InputEvent(.toolType, 2)] + slot(0, id: -1))
        #expect(
            try contacts(events, on: device(axes: slotAxes + [.toolType])) == [
                "0 began 9,9", "10 cancelled 9,9 (palm)",
            ])
    }

    @Test func aTouchpadSlotWithoutTheTouchKeyIsHovering() throws {
        let events = frames(slot(0, id: 1, 9, 9), key(.touch), key(.touch, false), slot(0, 500))
        #expect(
            try contacts(events, on: device(axes: slotAxes, properties: [.pointer])) == [
                "10 began 9,9", "20 ended 9,9",
            ])
    }

    @Test func contactsBeyond64AreIgnored() throws {
        let events = frames((0..<70).flatMap { slot($0, id: $0, $0, 9) }, slot(0, id: -1), slot(69, 500))
        #expect(try contacts(events, on: device(axes: slotAxes)).count { $0.contains("began") } == 64)
    }

    @Test(
        arguments: [
            (slotAxes, slot(0, id: 1, 9, 9), slot(0, 20), slot(0, id: 2, 500, 500), slot(0, id: -1)),
            (
                [.x, .y], key(.touch) + pointer(9, 9), pointer(20, 9), key(.touch) + pointer(500, 500),
                key(.touch, false)
            ),
            (
                [.slotX, .slotY], key(.touch) + listed(9, 9), listed(20, 9), key(.touch) + listed(500, 500),
                key(.touch, false)
            ),
        ] as [([Axis], [InputEvent], [InputEvent], [InputEvent], [InputEvent])])
    func theTouchAfterALostReleaseIsRight(
        axes: [Axis], first: [InputEvent], more: [InputEvent], second: [InputEvent], lift: [InputEvent]
    ) throws {
        #expect(
            try contacts(frames(first, [InputEvent(.dropped)], more, second, lift), on: device(axes: axes)) == [
                "0 began 9,9", "10 cancelled 9,9 (overflow)", "30 began 500,500", "40 ended 500,500",
            ])
    }

    @Test func theStateAtOpeningGivesPositionsButNoContacts() throws {
        var panel = device(axes: slotAxes)
        panel.initialState = slot(0, id: 7, 50, 50) + slot(3, id: -1, 300, 200)
        let events = frames([InputEvent(.trackingID, 8)], slot(0, 60), slot(0, id: -1) + slot(3, id: -1))
        #expect(try contacts(events, on: panel) == ["0 began 300,200", "20 ended 300,200"])
    }
}
