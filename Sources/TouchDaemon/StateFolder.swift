import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

/// What outlasts a restart: the last region file that was valid, and which surfaces are idle.
///
/// A full or read-only disk costs a warning, and never the panel.
package final class StateFolder {
    private let path: String
    private let log: Log
    private var savedIdle: [String]?

    package init(at path: String, log: Log) { (self.path, self.log) = (path, log) }

    var regionFilePath: String { path + "/regions.yaml" }
    var regionFile: [UInt8]? { try? Document.bytes(of: regionFilePath, waiting: false) }

    func save(regionFile bytes: [UInt8]) {
        if bytes != regionFile { write(bytes, to: regionFilePath, durably: true) }
    }

    /// The names of the surfaces that were idle.
    func loadIdle() -> [String] {
        let bytes = try? Document.bytes(of: surfacesPath, waiting: false)
        let names = bytes.flatMap { try? JSONParser.parse($0) }?["idle"]?.items?.compactMap(\.string) ?? []
        savedIdle = names
        return names
    }

    /// This does not wait for the disk, since the touch that wakes a surface would wait with it.
    func save(idle names: [String]) {
        guard names != savedIdle else { return }
        savedIdle = names
        write(Array((["idle": JSON(names)] as JSON).text.utf8) + [10], to: surfacesPath, durably: false)
    }

    private var surfacesPath: String { path + "/surfaces.json" }

    private func write(_ bytes: [UInt8], to file: String, durably: Bool) {
        do {
            try Files.makeDirectory(path)
            try Files.replace(file, with: bytes, durably: durably)
        } catch {
            log.warning("cannot write \(file.printable) (\(error)), so a restart will not find it")
        }
    }
}
