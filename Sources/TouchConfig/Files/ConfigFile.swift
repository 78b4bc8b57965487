import TouchCore
import TouchSystem
import TouchValues

/// A region file on disk.
package struct ConfigFile: Sendable {
    package struct Contents {
        package let bytes: [UInt8]
        package let configuration: Configuration
        package let warnings: [Diagnostic]
    }

    package let path: String
    /// Whether the built-in regions stand in while there is no file. That is so only if the user has named none.
    private let isOptional: Bool

    package init(path: String?) {
        self.path = path ?? RegionFile.defaultPath
        isOptional = path == nil
    }

    package var isBuiltIn: Bool { isOptional && Files.kind(of: path) == nil }

    /// The folder of calibrations beside the file, or nil for standard input.
    package var calibrationFolder: CalibrationFolder? { path == "-" ? nil : CalibrationFolder(besideRegionFile: path) }

    /// Loads the file, and the calibrations beside it.
    package func load() throws(Diagnostics) -> (Configuration, warnings: [Diagnostic]) {
        var (configuration, warnings) = try loadRegions()
        configuration.calibrations = try calibrationFolder?.load() ?? []
        return (configuration, warnings)
    }

    package func loadRegions() throws(Diagnostics) -> (Configuration, warnings: [Diagnostic]) {
        if isBuiltIn { return (.builtIn, []) }
        return try Self.parse(try Document.bytes(of: path), from: path)
    }

    /// Reads the file and its calibrations. Returns nil while one is open for writing.
    package func read(waiting: Bool = false) -> Result<Contents, Diagnostics>? {
        do {
            guard let bytes = try Document.finishedBytes(of: path, waiting: waiting) else { return nil }
            let (configuration, warnings) = try Self.parse(bytes, from: path)
            return .success(Contents(bytes: bytes, configuration: configuration, warnings: warnings))
        } catch {
            return .failure(error)
        }
    }

    /// Adds the warnings that only this machine can give.
    private static func parse(_ bytes: [UInt8], from path: String) throws(Diagnostics) -> (
        Configuration, warnings: [Diagnostic]
    ) {
        var (configuration, warnings) = try RegionFile.parse(bytes, from: path)
        for (user, mark) in configuration.control?.prefix(100) ?? [] where Accounts.id(ofUser: user) == nil {
            let advice =
                user.contains(",") ? "write several as a list: [first, second]" : "correct the name, or create the user"
            warnings.append(
                Diagnostic(
                    "'control' names \(user.quoted), who is no user of this machine; \(advice)", at: mark,
                    severity: .warning))
        }
        return (configuration, warnings)
    }
}
