import TestSupport
import Testing
import TouchCore
import TouchValues

/// What the twin is sent, judged by playing it as a device of its own.
struct TwinTests {
    func twin(_ events: [InputEvent], of device: DeviceDescription, settings: String = "") throws -> [InputEvent] {
        let regions =
            "{name: own, frame: [0, 0, 100, 100], gestures: [tap]}, {name: shared, frame: [0, 500, 100, 100], passthrough: true, gestures: [tap]}"
        let rig = try Rig(regions, settings: "size: [1000, 600]\ngrab: regions\n" + settings)
        let pipeline = try #require(rig.engine.attach(device, as: "panel", origin: .chosen, at: .zero))
        pipeline.twinOutput = TwinOutput()
        pipeline.feed(events)
        return pipeline.twinOutput?.events ?? []
    }

    @Test func onlyContactsOutsideTheRegionsArePassedOnInTheirOwnFrame() throws {
        let pad = device(axes: slotAxes, keys: [.touch, .left] + Key.fingerCounts, properties: [.pointer])
        let (one, two) = (Key.fingerCounts[0], Key.fingerCounts[1])
        let events = frames(
            slot(0, id: 1, 50, 50) + pointer(50, 50) + key(.touch) + key(one),
            slot(1, id: 2, 500, 300) + key(one, false) + key(two),
            slot(1, 510) + key(.left), slot(1, id: -1) + key(two, false) + key(one),
            slot(0, id: -1) + key(.touch, false))
        let sent = try twin(events, of: pad)
        #expect(try contacts(sent, on: pad) == ["0 began 500,300", "10 changed 510,300", "20 ended 510,300"])
        let pressed = sent.filter { $0.type == .key && $0.value == 1 }.map { Key($0.code) }
        #expect(Set(pressed) == [.touch, one, .left])
        #expect(sent.filter { $0.type == .absolute && Axis($0.code) == .x }.map(\.value) == [500, 510])
    }

    @Test(
        arguments: [
            ([.x, .y], key(.touch) + pointer(50, 50), key(.touch) + pointer(50, 550), key(.touch, false)),
            ([.slotX, .slotY], listed(50, 50), listed(50, 550), [InputEvent(.contactReport)]),
        ] as [([Axis], [InputEvent], [InputEvent], [InputEvent])])
    func otherProtocolsKeepTheirForm(axes: [Axis], inside: [InputEvent], shared: [InputEvent], lift: [InputEvent])
        throws
    {
        let panel = device(axes: axes)
        #expect(
            try contacts(twin(frames(inside, lift, shared, lift), of: panel), on: panel) == [
                "0 began 50,550", "10 ended 50,550",
            ])
    }

    @Test func aClickThatWakesTheSurfaceIsKeptBack() throws {
        let pad = device(axes: slotAxes, keys: [.touch, .left], properties: [.pointer, .buttonPad])
        let click = [slot(0, id: 1, 500, 300) + key(.touch), key(.left), key(.left, false), slot(0, id: -1)]
        let events = click.enumerated().flatMap { frame($1, at: 2000 + Int32($0)) }
        for (swallows, presses) in [(true, 0), (false, 1)] {
            let sent = try twin(events, of: pad, settings: "idle: {after: 1s, swallow: \(swallows)}")
            #expect(sent.count { $0.type == .key && Key($0.code) == .left && $0.value == 1 } == presses)
        }
    }

    @Test(arguments: ["filter: {min_contact: 20ms}", "idle: {after: 1ms}"]) func ghostsAndWakingTouchesAreKeptBack(
        settings: String
    ) throws {
        #expect(
            try twin(frames([], slot(0, id: 1, 500, 300), slot(0, id: -1)), of: Rig.panel, settings: settings) == [])
    }
}
