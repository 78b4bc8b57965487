import CMtdev
import TouchValues

/// Tells which of a frame's anonymous contacts continues which of the last frame's. This wraps mtdev.
final class Matcher {
    /// mtdev never returns once its 32nd slot is in use, which 16 contacts that are all replaced can bring about.
    static var capacity: Int { 15 }

    /// mtdev carries this axis along untouched, so it can hold a contact's place in the caller's list.
    private static var tag: Axis { Axis(0x38) }

    private let handle = mtdev_new()
    private var slots = [(id: Int32, tag: Int32)](repeating: (-1, 0), count: 32)
    private var current = 0

    init?() {
        guard let handle, mtdev_init(handle) == 0 else { return nil }
        for axis in [Axis.slotX, .slotY, Self.tag] { mtdev_set_mt_event(handle, Int32(axis.code), 1) }
    }

    deinit { mtdev_close_delete(handle) }

    /// Positions must be small, since mtdev squares them. Each contact gets an id that it keeps while it is listed.
    func match(count: Int, position: (Int) -> DevicePoint, assign: (_ index: Int, _ id: Int32) -> Void) {
        let count = min(count, Self.capacity)
        for index in 0..<count {
            put(InputEvent(.slotX, position(index).x))
            put(InputEvent(.slotY, position(index).y))
            put(InputEvent(Self.tag, Int32(index)))
            put(InputEvent(.contactReport))
        }
        if count == 0 { put(InputEvent(.contactReport)) }
        put(InputEvent(.report))

        while mtdev_empty(handle) == 0 {
            var event = input_event()
            mtdev_get_event(handle, &event)
            guard event.type == EventType.absolute.code else { continue }
            if event.code == Axis.slot.code { current = Int(event.value & 31) }
            if event.code == Axis.trackingID.code { slots[current].id = event.value }
            if event.code == Self.tag.code { slots[current].tag = event.value }
        }
        for slot in slots where slot.id >= 0 && (0..<count).contains(Int(slot.tag)) { assign(Int(slot.tag), slot.id) }
    }

    private func put(_ event: InputEvent) {
        var raw = input_event()
        (raw.type, raw.code, raw.value) = (event.type.code, event.code, event.value)
        mtdev_put_event(handle, &raw)
    }
}
