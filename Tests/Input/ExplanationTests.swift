import TestSupport
import Testing
import TouchCore

struct ExplanationTests {
    typealias Case = (cause: Omission, device: DeviceDescription, filter: String, events: [InputEvent])

    static let panel = device(axes: slotAxes + [.toolType, .slotDistance, .slotPressure, .touchMajor], keys: [.pen])
    static let anonymous = device(axes: [.slotX, .slotY, .touchMajor])
    static let single = device(axes: [.x, .y], keys: [.touch, .pen])
    static let landing = slot(0, id: 1, 9, 9)

    /// A touch that lands with these values, moves and lifts.
    static func touch(_ values: [InputEvent] = []) -> [InputEvent] {
        frames(landing + values, [InputEvent(.slotY, 10)], slot(0, id: -1))
    }

    static let cases: [Case] = [
        (.alreadyDown, panel, "", frames([InputEvent(.dropped)] + landing, slot(0, 10))),
        (.withinOneFrame, panel, "", frames(landing + slot(0, id: -1))),
        (.withinOneFrame, single, "", frames(pointer(9, 9) + key(.touch) + key(.touch, false))),
        (.hoveringAtDistance, panel, "", touch([InputEvent(.slotDistance, 1)])),
        (.hoveringWithoutKey, device(axes: slotAxes, properties: [.pointer]), "", touch()),
        (
            .hoveringWithoutSize, anonymous, "",
            frames([InputEvent(.touchMajor, 0)] + listed(9, 9), [InputEvent(.touchMajor, 0)] + listed(9, 9))
        ),
        (.hoveringPen, single, "", frames(key(.pen) + pointer(9, 9), pointer(10, 9))),
        (.tooLight, panel, "min_pressure: 5", touch()), (.palm, panel, "", touch([InputEvent(.toolType, 2)])),
        (.dial, panel, "", touch([InputEvent(.toolType, 10)])),
        (.tooLarge, panel, "palm_size: 5", touch([InputEvent(.touchMajor, 5)])),
        (.besidePen, panel, "pen_priority: true", touch(key(.pen) + key(.touch) + pointer(500, 9))),
        (.outOfRange, panel, "", touch(slot(0, 9000))),
        (.tooMany, panel, "", frames((0...64).flatMap { slot($0, id: $0, 9, 9) })),
        (.tooMany, anonymous, "", frames((0...15).flatMap { listed($0 * 50, 9) })),
        (.noPosition, anonymous, "", frames([InputEvent(.slotX, 9)])), (.tooBrief, panel, "min_contact: 50ms", touch()),
        (.bounce, panel, "debounce: 50ms", frames(landing, slot(0, id: -1), slot(0, id: 2))),
        (.cancelledEarly, panel, "min_contact: 50ms", frames(landing)),
        (.cancelledEarly, panel, "trim: [2, 0]", frames(landing)), (.cancelledEarly, panel, "", frames(slot(0, id: 1))),
    ]

    @Test(arguments: cases.indices) func eachTouchThatIsLeftOutIsNamedOnce(index: Int) throws {
        var (cause, device, filter, events) = Self.cases[index]
        if cause == .besidePen { device.codes[.key]?.insert(Key.touch.code) }
        let rig = try Rig("", settings: "filter: {\(filter)}")
        _ = try rig.play(events, on: device)
        #expect(
            rig.explanations.compactMap { $0.split(separator: "left out: ").dropFirst().first } == [cause.rawValue[...]]
        )
    }

    @Test func aContactOutsideEveryRegionIsNamedOnceWhenItIsCancelled() throws {
        let rig = try Rig("")
        let events = frames(Self.landing + slot(1, id: 2, 500, 9), [InputEvent(.toolType, 2)], [InputEvent(.dropped)])
        _ = try rig.play(events, on: Self.panel)
        #expect(
            rig.explanations.dropFirst(2).map { $0.prefix { $0 != "(" } } == [
                "0.01 replay contact 1 cancelled: palm ", "0.02 replay contact 0 cancelled: overflow ",
            ])
    }
}
