import CLibevdev
import Glibc
import TouchCore
import TouchSystem
import TouchValues

/// Writes events as the kernel's `struct input_event`, through a buffer that it keeps.
final class EventRecords {
    private static var size: Int { MemoryLayout<input_event>.stride }

    private var raw: [input_event] = []

    /// `atStart` replaces the beginning of a file.
    func write(_ events: ArraySlice<InputEvent>, to file: Descriptor, atStart: Bool = false) throws(SystemError) {
        raw.removeAll(keepingCapacity: true)
        for event in events {
            raw.append(touchd_make_event(event.time.nanoseconds, event.type.code, event.code, event.value))
        }
        let size = raw.count * Self.size
        try systemCall { atStart ? pwrite(file.number, raw, size, 0) : Glibc.write(file.number, raw, size) }
    }

    /// The events at the beginning of a file.
    static func read(from file: Descriptor, limit: Int) throws(SystemError) -> [InputEvent] {
        var raw = [input_event](repeating: input_event(), count: limit)
        let count = try systemCall { pread(file.number, &raw, limit * size, 0) } / size
        return raw[..<count].map(InputEvent.init)
    }
}

extension InputEvent {
    init(_ record: input_event) {
        let time = Instant(nanoseconds: touchd_event_nanoseconds(record))
        self.init(time: time, type: EventType(record.type), code: record.code, value: record.value)
    }
}
