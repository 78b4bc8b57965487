import CLinux
import Glibc
import TouchGeometry

/// Calls back when a file has been saved, replaced or removed, and whatever did it has gone quiet.
///
/// Editors save by renaming, and deployments swap links, so this watches the directory of the file and of every link.
package final class FileWatcher {
    /// vim leaves the file absent for a moment, and some editors write it twice.
    private static let quietTime = Interval.milliseconds(100)

    private let path: String
    private let inotify: Descriptor
    private let timer: Timer
    private var watch: EventLoop.Watch?
    private var names: [Int32: Set<String>] = [:]

    package init(_ path: String, on loop: EventLoop, _ action: @escaping () -> Void) throws(SystemError) {
        self.path = path.first == "/" ? path : (Files.resolve(".") ?? ".") + "/" + path
        inotify = Descriptor(try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) })
        timer = try Timer(on: loop)
        timer.action = { [unowned self] in
            followPath()
            action()
        }
        watch = try loop.watch(inotify) { [unowned self] _ in readEvents() }
        followPath()
    }

    private func followPath() {
        let old = names
        names = [:]
        var directory = ""
        var rest = path.split(separator: "/").map(String.init)[...]
        var linksLeft = 40
        while let name = rest.popFirst() {
            let step = directory + "/" + name
            let target = linksLeft > 0 ? Files.linkTarget(of: step) : nil
            let isMissing = target == nil && Files.kind(of: step) == nil
            // Plain directories on the way, such as /etc, are busy and stay put.
            if target != nil || isMissing || rest.isEmpty { watch(name, in: directory, forWrites: rest.isEmpty) }
            if isMissing { break }
            guard let target else {
                directory = step
                continue
            }
            linksLeft -= 1
            rest = (target.split(separator: "/").map(String.init) + rest)[...]
            if target.first == "/" { directory = "" }
        }
        for unused in old.keys where names[unused] == nil { inotify_rm_watch(inotify.number, unused) }
    }

    private func watch(_ name: String, in directory: String, forWrites: Bool) {
        let renames = IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_MOVE_SELF | IN_MASK_ADD
        let mask = forWrites ? renames | IN_CLOSE_WRITE | IN_MODIFY | IN_ATTRIB : renames
        let number = inotify_add_watch(inotify.number, directory + "/", UInt32(mask))
        if number >= 0 { names[number, default: []].insert(name) }
    }

    private func readEvents() {
        var bytes: [UInt8] = []
        _ = try? inotify.read(into: &bytes)
        let headerSize = MemoryLayout<inotify_event>.size
        var rest = bytes[...]
        while rest.count >= headerSize {
            let event = rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
            let nameBytes = rest.dropFirst(headerSize).prefix(Int(event.len)).prefix { $0 != 0 }
            rest = rest.dropFirst(headerSize + Int(event.len))
            let isOurs = names[event.wd]?.contains(String(decoding: nameBytes, as: UTF8.self)) == true
            let isWatchLost =
                event.wd < 0 || (event.mask & UInt32(IN_IGNORED | IN_MOVE_SELF) != 0 && names[event.wd] != nil)
            if isOurs && isBeingWritten(event) {
                timer.set(after: .milliseconds(5000))
            } else if isOurs || isWatchLost {
                timer.set(after: Self.quietTime)
            }
        }
    }

    /// Half a file may be a valid one, so the writer gets time to close it.
    private func isBeingWritten(_ event: inotify_event) -> Bool { event.mask & UInt32(IN_MODIFY) != 0 }
}
