import TouchConfig
import TouchCore
import TouchSystem
import TouchValues

/// `calibration.d`, beside a region file. It need not exist.
package struct CalibrationFolder {
    /// The files' bytes, by their names.
    package typealias Contents = [String: [UInt8]]

    private static let fileLimit = 256
    private static let sizeLimit = 64 << 10

    package let path: String

    package init(besideRegionFile file: String) {
        path = (file.lastIndex(of: "/").map { String(file[...$0]) } ?? "") + "calibration.d"
    }

    /// This leaves out the backups and swap files of editors and package managers.
    static func isCalibration(_ name: String) -> Bool {
        !name.hasPrefix(".") && [".yaml", ".yml", ".json"].contains(where: name.lowercased().hasSuffix)
    }

    var hasWriter: Bool {
        Files.names(in: path).filter(Self.isCalibration).contains { Files.hasWriter(path + "/" + $0) == true }
    }

    package func load() throws(Diagnostics) -> [SavedCalibration] { try parse(read()) }

    /// For a tool that is about to replace a file, which may be the damaged one.
    package func loadValidFiles() -> [SavedCalibration] {
        ((try? read()) ?? [:]).sorted { $0.key < $1.key }.flatMap { (try? parse([$0.key: $0.value])) ?? [] }
    }

    func read() throws(Diagnostics) -> Contents {
        guard Files.kind(of: path) == nil || Files.canList(path) else {
            throw Self.blame(path, for: [Diagnostic("this is no folder, or this user may not read it")])
        }
        let names = Files.names(in: path).filter(Self.isCalibration)
        guard names.count <= Self.fileLimit else {
            throw Self.blame(path, for: [Diagnostic("there are more than the limit of 256 calibrations")])
        }
        var contents = Contents()
        for name in names {
            let file = path + "/" + name
            do {
                contents[name] = try Descriptor(opening: file, to: .readWithoutBlocking).readAll(limit: Self.sizeLimit)
            } catch {
                throw Self.blame(file, for: [Diagnostic("cannot read the file: \(error)")])
            }
            guard contents[name]?.count ?? 0 <= Self.sizeLimit else {
                throw Self.blame(file, for: [Diagnostic("the file is larger than the limit of 64 KiB")])
            }
        }
        return contents
    }

    func parse(_ contents: Contents) throws(Diagnostics) -> [SavedCalibration] {
        var calibrations: [SavedCalibration] = []
        for (name, bytes) in contents.sorted(by: { $0.key < $1.key }) {
            do { calibrations.append(try CalibrationFile.parse(bytes, from: path + "/" + name)) } catch {
                throw Self.blame(path + "/" + name, for: error.all)
            }
        }
        return calibrations
    }

    private static func blame(_ file: String, for diagnostics: [Diagnostic]) -> Diagnostics {
        Diagnostics(
            diagnostics.map {
                var diagnostic = $0
                diagnostic.file = file
                return diagnostic
            })
    }
}
