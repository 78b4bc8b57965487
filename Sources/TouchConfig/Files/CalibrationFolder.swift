import TouchCore
import TouchSystem
import TouchValues

/// `calibration.d`, beside a region file. It need not exist.
package struct CalibrationFolder: Sendable {
    /// The files' bytes, by their names.
    package typealias Contents = [String: [UInt8]]

    private static let fileLimit = 256
    private static let sizeLimit = 64 << 10

    package let path: String

    package init(besideRegionFile file: String) {
        path = (file.lastIndex(of: "/").map { String(file[...$0]) } ?? "") + "calibration.d"
    }

    /// This leaves out the backups and swap files of editors and package managers.
    @Sendable package static func isCalibration(_ name: String) -> Bool {
        !name.hasPrefix(".") && [".yaml", ".yml", ".json"].contains(where: name.lowercased().hasSuffix)
    }

    package func load() throws(Diagnostics) -> [SavedCalibration] {
        guard let contents = try read() else {
            throw Self.blame(path, for: [Diagnostic("a file in this folder is still open for writing; try again")])
        }
        return try parse(contents)
    }

    /// Leaves out the files that are damaged.
    package func loadValidFiles() -> [SavedCalibration] {
        ((try? read()) ?? [:]).sorted { $0.key < $1.key }.flatMap { (try? parse([$0.key: $0.value])) ?? [] }
    }

    /// Reads the folder's files. Returns nil while any is open for writing.
    package func read() throws(Diagnostics) -> Contents? {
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
                contents[name] = try Files.finishedContents(of: file, limit: Self.sizeLimit)
            } catch {
                throw Self.blame(file, for: [Diagnostic("cannot read the file: \(error)")])
            }
            guard let bytes = contents[name] else { return nil }
            guard bytes.count <= Self.sizeLimit else {
                throw Self.blame(file, for: [Diagnostic("the file is larger than the limit of 64 KiB")])
            }
        }
        return contents
    }

    package func parse(_ contents: Contents) throws(Diagnostics) -> [SavedCalibration] {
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
