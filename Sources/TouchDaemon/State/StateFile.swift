import TouchSystem
import TouchValues

/// One file of the state folder. It is written on another thread, since an SD card can take seconds over a write.
final class StateFile {
    enum Kind {
        /// A copy of the user's files. A power cut leaves the old one or the new, and an old one is better than none.
        case copy
        /// What is in force now. It is there at once for the next daemon, and an old one is worse than none.
        case state(outlastsPowerCut: Bool)
    }

    let path: String
    /// Why the last write has failed, if it has.
    private(set) var failure: SystemError?
    /// Called after each write, with the failure that there was before it.
    var onWritten: (_ formerFailure: SystemError?) -> Void = { _ in }

    private let folder: String
    private let kind: Kind
    private let writing: BackgroundWork
    private let syncing: BackgroundWork
    /// Makes the newest contents. It is kept until they are written.
    private var contents: (@Sendable () -> [UInt8])?
    private var isOutdated = false
    private var needsSync = false

    init(_ name: String, in folder: String, _ kind: Kind, on loop: EventLoop) throws(SystemError) {
        path = folder + "/" + name
        self.folder = folder
        self.kind = kind
        writing = try BackgroundWork(on: loop)
        syncing = try BackgroundWork(on: loop)
    }

    var isWriting: Bool { writing.isBusy }
    /// False if it could neither be replaced nor emptied, and so may say what has long ceased to be true.
    var isTrustworthy: Bool { Files.canWrite(folder) || Files.canWrite(path) }

    /// The file's contents, read at once, as a daemon that starts needs them.
    func read() -> [UInt8]? { try? Files.finishedContents(of: path, limit: 64 << 20) }

    /// Of the contents that come during a write, only the last are written.
    func save(_ contents: @escaping @Sendable () -> [UInt8]) {
        self.contents = contents
        isOutdated = true
        write()
    }

    func retry() {
        if failure != nil { write() }
    }

    func wait(until end: Instant) {
        writing.wait(atMost: end - Clock.now)
        syncing.wait(atMost: end - Clock.now)
    }

    private func write() {
        guard let contents, !writing.isBusy else { return }
        isOutdated = false
        writing.run { [folder, path, kind] in
            Result { () throws(SystemError) in try Self.write(contents(), to: path, in: folder, as: kind) }
        } then: { [unowned self] result in
            let former = failure
            if case .failure(let error) = result { failure = error } else { failure = nil }
            if failure == nil && !isOutdated { self.contents = nil }
            if case .state(outlastsPowerCut: true) = kind { sync() }
            if isOutdated { write() }
            onWritten(former)
        }
    }

    private func sync() {
        needsSync = syncing.isBusy
        guard !needsSync else { return }
        syncing.run { [folder, path] in
            for path in [path, folder] { try? Files.sync(path) }
        } then: { [unowned self] in
            if needsSync { sync() }
        }
    }

    private static func write(_ bytes: [UInt8], to path: String, in folder: String, as kind: Kind) throws(SystemError) {
        try Files.makeDirectory(folder)
        guard case .state = kind else {
            guard (try? Files.finishedContents(of: path, limit: bytes.count)) != bytes else { return }
            return try Files.replace(path, with: bytes, durably: true)
        }
        do { try Files.replace(path, with: bytes, durably: false) } catch {
            // The old file would bring back a lock that has ended.
            Files.discard(path)
            throw error
        }
    }
}
