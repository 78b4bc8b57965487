import TouchValues

/// Reads a file or a folder again when it has been saved, replaced or removed, and whatever did that has gone quiet.
/// The reading is done on another thread, so that the loop never waits for a disk.
package final class FileWatcher<Contents: Sendable> {
    /// vim leaves the file absent for a moment, and some editors write it twice.
    private static var quietTime: Interval { .milliseconds(100) }

    /// Why changes go unnoticed, if they do. `readNow` works all the same.
    package private(set) var failure: SystemError?

    private let path: String
    private let isEntry: (@Sendable (String) -> Bool)?
    private let read: @Sendable () -> Contents?
    private let take: (Contents?) -> Void
    private let work: BackgroundWork
    private let timer: Timer
    private var inotify: Inotify?
    private var inotifyWatch: EventLoop.Watch?
    private var mountWatch: EventLoop.Watch?
    private var watched: WatchedPath?
    /// The files that have been written to and not closed since. Any neighbour may yet be renamed to ours.
    private var unclosed: Set<Inotify.Place> = []
    private var unclosedMove: UInt32?
    private var isAskedAgain = false

    /// `entries` is for a folder, and says which of its files count. `read` returns nil, and `take` gets nil, while a
    /// file is being written; `take` is then called again once it is closed.
    package init(
        _ path: String, entries: (@Sendable (String) -> Bool)? = nil, on loop: EventLoop,
        read: @escaping @Sendable () -> Contents?, take: @escaping (Contents?) -> Void
    ) throws(SystemError) {
        self.path = path.first == "/" ? path : (Files.resolve(".") ?? ".") + "/" + path
        self.read = read
        self.take = take
        isEntry = entries
        work = try BackgroundWork(on: loop)
        timer = try Timer(on: loop)
        timer.action = { [unowned self] in readNow() }
        do { try startWatching(on: loop) } catch { failure = error }
    }

    package var isReading: Bool { work.isBusy }

    package func readNow() {
        guard !isReading else { return isAskedAgain = true }
        readEvents()
        timer.set(to: .never)
        // Events can be judged only once it is known which places the path now has.
        inotifyWatch?.interest = []
        work.run { [path, isEntry, inotify, read] in
            (inotify.map { WatchedPath(path, isEntry: isEntry, $0) }, read())
        } then: { [unowned self] watched, contents in
            finishReading(contents, of: watched)
        }
    }

    private func startWatching(on loop: EventLoop) throws(SystemError) {
        let inotify = try Inotify()
        inotifyWatch = try loop.watch(inotify.descriptor) { [unowned self] _ in readEvents() }
        self.inotify = inotify
        watched = WatchedPath(path, isEntry: isEntry, inotify)
        // A mount comes as no inotify event.
        guard let mounts = try? Descriptor(opening: "/proc/self/mountinfo") else { return }
        mountWatch = try loop.watch(mounts, for: .urgent) { [unowned self] _ in
            if watched?.identity != WatchedPath.identity(of: path) { timer.set(after: Self.quietTime) }
        }
    }

    private func finishReading(_ contents: Contents?, of current: WatchedPath?) {
        let used = Set(current?.places.map(\.watch) ?? [])
        for unused in Set(watched?.places.map(\.watch) ?? []).subtracting(used) { inotify?.remove(unused) }
        unclosed = unclosed.filter { used.contains($0.watch) }
        watched = current
        inotifyWatch?.interest = .readable
        guard !isAskedAgain else {
            isAskedAgain = false
            return readNow()
        }
        readEvents()
        // A process that may not lease the file knows only of the writes that it has seen.
        let hasSeenWriter = current.map { !$0.mayLease && !unclosed.isDisjoint(with: $0.places) } ?? false
        take(hasSeenWriter || timer.time != .never ? nil : contents)
    }

    private func readEvents() {
        guard let inotify, let watched else { return }
        for (place, change) in inotify.read() {
            var isOurs =
                watched.places.contains(place) || (place.watch == watched.folderWatch && isEntry?(place.name) == true)
            switch change {
            case .written: unclosed.insert(place)
            case .closedByWriter, .createdOrDeleted: unclosed.remove(place)
            case .attributes: break
            case .movedAway(let cookie): unclosedMove = unclosed.remove(place).map { _ in cookie }
            case .movedHere(let cookie):
                if cookie == unclosedMove { unclosed.insert(place) } else { unclosed.remove(place) }
            case .lost:
                if place.watch < 0 { unclosed = [] }
                isOurs = place.watch < 0 || watched.places.contains { $0.watch == place.watch }
            }
            if isOurs { timer.set(after: Self.quietTime) }
        }
    }
}
