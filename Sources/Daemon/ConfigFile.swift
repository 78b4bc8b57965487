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
        return try Self.parse(try Document.bytes(of: path), from: path)
    }

    /// Adds the warnings that only this machine can give.
    static func parse(_ bytes: [UInt8], from path: String) throws(Diagnostics) -> (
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
