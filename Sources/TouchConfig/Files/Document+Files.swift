import TouchSystem
import TouchValues

/// Reads a file from the disk. `-` is standard input.
extension Document {
    /// The file's bytes as they are now, for a tool that only looks at it.
    package static func bytes(of path: String) throws(Diagnostics) -> [UInt8] {
        try reading { () throws(SystemError) in
            try (path == "-" ? .input : Descriptor(opening: path)).readAll(limit: sizeLimit)
        }
    }

    /// For a program that acts on the file: nil while it is open for writing. Unless `waiting`, a pipe is not waited for.
    package static func finishedBytes(of path: String, waiting: Bool = false) throws(Diagnostics) -> [UInt8]? {
        guard path != "-" else { return try bytes(of: path) }
        return try reading { () throws(SystemError) in
            try Files.finishedContents(of: path, limit: sizeLimit, waiting: waiting)
        }
    }

    private static func reading<Bytes>(_ read: () throws(SystemError) -> Bytes) throws(Diagnostics) -> Bytes {
        do { return try read() } catch { throw Diagnostics([Diagnostic("cannot read the file: \(error)")]) }
    }
}
