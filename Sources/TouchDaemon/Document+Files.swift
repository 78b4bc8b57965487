import TouchConfig
import TouchSystem
import TouchValues

/// `TouchConfig` does no I/O, so the reading of a region file or a bindings file is here.
extension Document {
    /// `-` is standard input.
    package static func bytes(of path: String, waiting: Bool = true) throws(Diagnostics) -> [UInt8] {
        do {
            let file = path == "-" ? .input : try Descriptor(opening: path, to: waiting ? .read : .readWithoutBlocking)
            return try file.readAll(limit: sizeLimit)
        } catch {
            throw Diagnostics([Diagnostic("cannot read the file: \(error)")])
        }
    }
}
