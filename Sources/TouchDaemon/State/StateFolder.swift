import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// What outlasts a restart: the last valid region file and calibrations, the surfaces' states, and the changes to the
/// file's regions. A failed write is logged and tried again, and the daemon goes on.
package final class StateFolder {
    private static let retryTime = Interval.milliseconds(5000)

    /// Stays the same from one daemon to the next if that takes the changes up.
    private(set) var stateID = StateFolder.newStateID()
    /// Set when something may have changed that has to be saved.
    var needsSaving = false
    /// Called once the state has been written, or that has failed.
    var onSaved: () -> Void = {}

    private let log: Log
    private let regionsCopy: StateFile
    private let calibrationsCopy: StateFile
    private let surfacesFile: StateFile
    private let changesFile: StateFile
    private let retry: Timer
    /// Runs while there is a timed lock, to keep the time that it has left up to date for a power cut.
    private let lockTimer: Timer
    private var savedSurfaces: SavedSurfaces?
    private var savedChanges: RegionChanges?

    package init(at path: String, on loop: EventLoop, log: Log) throws(SystemError) {
        self.log = log
        regionsCopy = try StateFile("regions.yaml", in: path, .copy, on: loop)
        calibrationsCopy = try StateFile("calibrations.json", in: path, .copy, on: loop)
        surfacesFile = try StateFile("surfaces.json", in: path, .state(outlastsPowerCut: true), on: loop)
        changesFile = try StateFile("changes.json", in: path, .state(outlastsPowerCut: false), on: loop)
        retry = try Timer(on: loop)
        lockTimer = try Timer(on: loop)
        retry.action = { [unowned self] in for file in files { file.retry() } }
        lockTimer.action = { [unowned self] in noteTimeLeft() }
        for file in files { file.onWritten = { [unowned self, unowned file] in noteWrite(of: file, after: $0) } }
    }

    static func newStateID() -> String { UInt64.random(in: 0 ... .max).hex(width: 16) }

    /// Whether the state is on its way into the folder.
    var isSaving: Bool { surfacesFile.isWriting || changesFile.isWriting }
    /// Why a restart would not find the state, if it would not.
    var problem: String? { files.lazy.compactMap(Self.problem).first }

    var regionFilePath: String { regionsCopy.path }
    var regionFile: [UInt8]? { regionsCopy.read() }

    func save(regionFile bytes: [UInt8]) { regionsCopy.save { bytes } }

    /// One file holds them all, so that a power cut cannot mix old and new.
    var calibrations: CalibrationFolder.Contents {
        (Self.read(calibrationsCopy)?.entries ?? []).reduce(into: [:]) {
            $0[$1.key] = $1.value.string.map { Array($0.utf8) }
        }
    }

    func save(calibrations contents: CalibrationFolder.Contents) {
        calibrationsCopy.save {
            JSON.object(contents.sorted { $0.key < $1.key }.map { ($0.key, JSON(TextDecoder.text(of: $0.value))) }).line
        }
    }

    /// Puts the saved state into an engine that has no device yet.
    func restore(into engine: Engine, at time: Instant) {
        if let saved = Self.read(surfacesFile) {
            SavedSurfaces.restore(saved, into: engine, withLocks: surfacesFile.isTrustworthy, at: time)
        }
        guard let saved = Self.read(changesFile), saved.isOfThisBoot && changesFile.isTrustworthy else { return }
        stateID = saved["state_id"]?.string ?? stateID
        engine.restore(RegionChanges(saved: saved), at: time)
    }

    /// Starts to write what has changed. `time` is the engine's.
    func save(_ engine: Engine, at time: Instant) {
        needsSaving = false
        if case let surfaces = SavedSurfaces(of: engine), surfaces != savedSurfaces {
            savedSurfaces = surfaces
            surfacesFile.save { [json = surfaces.json(at: time)] in json.line }
            let end = surfaces.firstLockEnd
            lockTimer.set(
                after: end == .never ? .forever : Interval(seconds: min(max((end - time).seconds / 20, 1), 60)))
        }
        if case let changes = engine.changes, changes != savedChanges {
            savedChanges = changes
            changesFile.save { [stateID] in changes.json(stateID: stateID).line }
        }
    }

    /// Has the next `save` write how long each lock still lasts.
    func noteTimeLeft() {
        savedSurfaces = nil
        needsSaving = true
    }

    /// Blocks until the files are written, for a daemon whose loop is not running.
    func waitUntilWritten(atMost limit: Interval) {
        let end = Clock.now + limit
        for file in files { file.wait(until: end) }
    }

    private var files: [StateFile] { [surfacesFile, changesFile, regionsCopy, calibrationsCopy] }

    private static func read(_ file: StateFile) -> JSON? { file.read().flatMap { try? JSONParser.parse($0) } }

    private static func problem(of file: StateFile) -> String? {
        file.failure.map { "cannot write \(file.path.printable) (\($0)), so a restart will not find it" }
    }

    private func noteWrite(of file: StateFile, after formerFailure: SystemError?) {
        if let problem = Self.problem(of: file) {
            if formerFailure == nil { log.error(problem) }
            retry.setNoLater(than: Clock.now + Self.retryTime)
        } else if formerFailure != nil {
            log.info("\(file.path.printable) can be written again")
        }
        if !isSaving { onSaved() }
    }
}

extension JSON {
    fileprivate var line: [UInt8] { Array(encoded.utf8) + [10] }
}
