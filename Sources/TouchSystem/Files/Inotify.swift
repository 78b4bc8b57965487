import CLinux
import Glibc

/// An inotify instance, with the events that tell how a file is saved.
final class Inotify: Sendable {
    /// A name in a watched directory, or with an empty name the watched thing itself.
    struct Place: Hashable {
        let watch: Int32
        let name: String
    }

    enum Change {
        case written, closedByWriter, attributes, createdOrDeleted
        case movedAway(cookie: UInt32)
        case movedHere(cookie: UInt32)
        /// The watched thing has gone, or events were dropped.
        case lost
    }

    let descriptor: Descriptor

    init() throws(SystemError) {
        descriptor = Descriptor(try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) })
    }

    /// Watches for names that come and go, and if asked for writes too. Nil if the path cannot be watched.
    func add(_ path: String, forWrites: Bool) -> Int32? {
        let renames = IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_MOVE_SELF | IN_MASK_ADD | IN_EXCL_UNLINK
        let mask = forWrites ? renames | IN_CLOSE_WRITE | IN_MODIFY | IN_ATTRIB : renames
        let number = inotify_add_watch(descriptor.number, path, UInt32(mask))
        return number < 0 ? nil : number
    }

    func remove(_ watch: Int32) { inotify_rm_watch(descriptor.number, watch) }

    /// The events that are waiting, or as many as one read gives.
    func read() -> [(place: Place, change: Change)] {
        var bytes: [UInt8] = []
        _ = try? descriptor.read(into: &bytes)
        let headerSize = MemoryLayout<inotify_event>.size
        var rest = bytes[...]
        var events: [(Place, Change)] = []
        while rest.count >= headerSize {
            let event = rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
            let name = rest.dropFirst(headerSize).prefix(Int(event.len)).prefix { $0 != 0 }
            rest = rest.dropFirst(headerSize + Int(event.len))
            events.append((Place(watch: event.wd, name: String(decoding: name, as: UTF8.self)), Self.change(in: event)))
        }
        return events
    }

    private static func change(in event: inotify_event) -> Change {
        switch Int32(truncatingIfNeeded: event.mask) & ~IN_ISDIR {
        case IN_MODIFY: .written
        case IN_CLOSE_WRITE: .closedByWriter
        case IN_ATTRIB: .attributes
        case IN_CREATE, IN_DELETE: .createdOrDeleted
        case IN_MOVED_FROM: .movedAway(cookie: event.cookie)
        case IN_MOVED_TO: .movedHere(cookie: event.cookie)
        default: .lost
        }
    }
}
