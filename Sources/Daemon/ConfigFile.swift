import Documents
import LinuxIO
import RegionFile
import TouchText

/// A region file on disk.
package struct ConfigFile {
    package let path: String
    /// Whether the built-in regions stand in while there is no file. That is so only if the user has named none.
    private let isOptional: Bool

    package init(path: String?) {
        self.path = path ?? RegionFile.defaultPath
        isOptional = path == nil
    }

    package var isBuiltIn: Bool { isOptional && Files.kind(of: path) == nil }

    package func load() throws(Diagnostics) -> (Configuration, warnings: [Diagnostic]) {
        if isBuiltIn { return (.builtIn, []) }
        return try RegionFile.parse(try Document.bytes(of: path), from: path)
    }

}
