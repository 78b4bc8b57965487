import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// What outlasts a restart: the last valid region file and calibrations, and which surfaces are idle, dim or locked.
///
/// A failed write is logged, and the daemon goes on.
package final class StateFolder {
    private let path: String
    private let log: Log
    private var savedActivities: [String: Activity] = [:]
    private var savedLocks: [String: Instant] = [:]

    package init(at path: String, log: Log) { (self.path, self.log) = (path, log) }

    var regionFilePath: String { path + "/regions.yaml" }
    var regionFile: [UInt8]? { try? Document.finishedBytes(of: regionFilePath) }

    func save(regionFile bytes: [UInt8]) {
        if bytes != regionFile { write(bytes, to: regionFilePath, durably: true) }
    }

    /// One file holds them all, so that a power cut cannot mix old and new.
    package var calibrations: CalibrationFolder.Contents {
        let saved = (try? Document.finishedBytes(of: calibrationsPath)).flatMap { try? JSONParser.parse($0) }
        return (saved?.entries ?? []).reduce(into: [:]) { $0[$1.key] = $1.value.string.map { Array($0.utf8) } }
    }

    func save(calibrations contents: CalibrationFolder.Contents) {
        let texts = contents.mapValues(TextDecoder.text)
        guard texts.mapValues({ Array($0.utf8) }) != calibrations else { return }
        let saved = JSON.object(texts.map { ($0.key, JSON($0.value)) })
        write(Array(saved.text.utf8) + [10], to: calibrationsPath, durably: true)
    }

    package func restoreSurfaces(of engine: Engine, at time: Instant) {
        let bytes = try? Document.finishedBytes(of: surfacesPath)
        guard let saved = bytes.flatMap({ try? JSONParser.parse($0) }) else { return }
        for surface in engine.surfaces {
            for (key, activity) in [("dim", Activity.dim), ("idle", .idle)]
            where saved[key]?.items?.contains(where: { $0.string == surface.name }) == true {
                surface.setActivity(activity, at: time)
            }
            guard let lock = saved["locked"]?[surface.name] else { continue }
            // A clock that has been set back must not make the lock last longer than it had left.
            let left = lock["until"]?.number.map { min($0 - Clock.wallTime, lock["left"]?.number ?? 0) }
            if left ?? 1 > 0 {
                engine.lock([surface], until: left.map { time + Interval(seconds: $0) } ?? .never, at: time)
            }
        }
        write(engine.surfaces, at: time, durably: false)
    }

    /// This waits for the disk only where a lock is at stake, since the touch that wakes a surface would wait with it.
    func save(_ surfaces: [Surface], at time: Instant) {
        let isLockChanged = locks(of: surfaces) != savedLocks
        guard isLockChanged || activities(of: surfaces) != savedActivities else { return }
        write(surfaces, at: time, durably: isLockChanged || !savedLocks.isEmpty)
    }

    private func locks(of surfaces: [Surface]) -> [String: Instant] {
        surfaces.reduce(into: [:]) { $0[$1.name] = $1.lockEnd }
    }

    private func activities(of surfaces: [Surface]) -> [String: Activity] {
        surfaces.reduce(into: [:]) { $0[$1.name] = $1.activity == .awake ? nil : $1.activity }
    }

    private func write(_ surfaces: [Surface], at time: Instant, durably: Bool) {
        (savedActivities, savedLocks) = (activities(of: surfaces), locks(of: surfaces))
        func names(_ activity: Activity) -> JSON { JSON(surfaces.filter { $0.activity == activity }.map(\.name)) }
        let locks = savedLocks.map { name, end -> (key: String, value: JSON) in
            let left = (end - time).seconds
            return (
                name, end == .never ? [:] : ["until": JSON(points: Clock.wallTime + left), "left": JSON(points: left)]
            )
        }
        let state: JSON = ["idle": names(.idle), "dim": names(.dim), "locked": .object(locks)]
        // On a full disk, the old file would bring back a lock that has ended.
        if !write(Array(state.text.utf8) + [10], to: surfacesPath, durably: durably) { Files.remove(surfacesPath) }
    }

    private var calibrationsPath: String { path + "/calibrations.json" }
    private var surfacesPath: String { path + "/surfaces.json" }

    @discardableResult private func write(_ bytes: [UInt8], to file: String, durably: Bool) -> Bool {
        do {
            try Files.makeDirectory(path)
            try Files.replace(file, with: bytes, durably: durably)
            return true
        } catch {
            log.warning("cannot write \(file.printable) (\(error)), so a restart will not find it")
            return false
        }
    }
}
