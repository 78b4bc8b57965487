import TouchValues

/// Calls back when a file has been saved, replaced or removed, and whatever did it has gone quiet.
///
/// Editors save by renaming, and deployments swap links, folders and mounts, so this watches every step of the path.
package final class FileWatcher {
    /// vim leaves the file absent for a moment, and some editors write it twice.
    private static let quietTime = Interval.milliseconds(100)

    private let path: String
    /// For a folder: which of its files count.
    private let isEntry: ((String) -> Bool)?
    private var folderWatch: Int32?
    private let inotify: Inotify
    private let timer: Timer
    private var watches: [EventLoop.Watch] = []
    /// The steps of the path, and the file itself.
    private var places: Set<Inotify.Place> = []
    /// The files that have been written to and not closed since. Any neighbour may yet be renamed to ours.
    private var unclosed: Set<Inotify.Place> = []
    private var unclosedMove: UInt32?
    private var identity: [UInt64]?

    package init(_ path: String, entries: ((String) -> Bool)? = nil, on loop: EventLoop, _ action: @escaping () -> Void)
        throws(SystemError)
    {
        isEntry = entries
        self.path = path.first == "/" ? path : (Files.resolve(".") ?? ".") + "/" + path
        (inotify, timer) = (try Inotify(), try Timer(on: loop))
        timer.action = action
        watches.append(try loop.watch(inotify.descriptor) { [unowned self] _ in readEvents() })
        // A mount comes as no inotify event.
        if let mounts = try? Descriptor(opening: "/proc/self/mountinfo") {
            let watch = try loop.watch(mounts, for: .urgent) { [unowned self] _ in
                if identity != currentIdentity { timer.set(after: Self.quietTime) }
            }
            watches.append(watch)
        }
        followPath()
    }

    /// Follows the path afresh and calls `read`. Returns nil if the file was being written meanwhile, since half a file
    /// may be a valid one. The callback then comes again when its writer has closed it.
    package func whileSettled<Result>(_ read: () -> Result) -> Result? {
        readEvents()
        followPath()
        timer.set(to: .never)
        let result = read()
        readEvents()
        let hasWriter = files.contains { Files.hasWriter($0) ?? !unclosed.isDisjoint(with: places) }
        return hasWriter || timer.time != .never ? nil : result
    }

    private var files: [String] { isEntry.map { Files.names(in: path).filter($0).map { path + "/" + $0 } } ?? [path] }

    private var currentIdentity: [UInt64]? { Files.resolve(path).flatMap(Files.identity) }

    private func followPath() {
        let old = places
        places = []
        var directory = ""
        var rest = path.split(separator: "/").map(String.init)[...]
        var linksLeft = 40
        while let name = rest.popFirst() {
            watch(name, in: directory + "/", forWrites: rest.isEmpty)
            let step = directory + "/" + name
            guard linksLeft > 0, let target = Files.linkTarget(of: step) else {
                directory = step
                continue
            }
            linksLeft -= 1
            rest = (target.split(separator: "/").map(String.init) + rest)[...]
            if target.first == "/" { directory = "" }
        }
        if isEntry != nil { watch("", in: path + "/", forWrites: true) }
        folderWatch = isEntry == nil ? nil : inotify.add(path + "/", forWrites: true)
        for file in files where Files.kind(of: file) == .regular {
            if isEntry != nil { watch(Files.lastComponent(of: file), in: path, forWrites: true) }
            // A file that is mounted here, or has a hard link, is written through another directory.
            watch("", in: file, forWrites: true)
        }
        identity = currentIdentity

        let used = Set(places.map(\.watch))
        for unused in Set(old.map(\.watch)).subtracting(used) { inotify.remove(unused) }
        unclosed = unclosed.filter { used.contains($0.watch) }
    }

    private func watch(_ name: String, in path: String, forWrites: Bool) {
        if let number = inotify.add(path, forWrites: forWrites) {
            places.insert(Inotify.Place(watch: number, name: name))
        }
    }

    private func readEvents() {
        for (place, change) in inotify.read() {
            var isOurs = places.contains(place) || (place.watch == folderWatch && isEntry?(place.name) == true)
            switch change {
            case .written: unclosed.insert(place)
            case .closedByWriter, .createdOrDeleted: unclosed.remove(place)
            case .attributes: break
            case .movedAway(let cookie): unclosedMove = unclosed.remove(place).map { _ in cookie }
            case .movedHere(let cookie):
                if cookie == unclosedMove { unclosed.insert(place) } else { unclosed.remove(place) }
            case .lost:
                if place.watch < 0 { unclosed = [] }
                isOurs = place.watch < 0 || places.contains { $0.watch == place.watch }
            }
            if isOurs { timer.set(after: Self.quietTime) }
        }
    }
}
