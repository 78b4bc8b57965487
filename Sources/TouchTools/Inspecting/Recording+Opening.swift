import TouchRecordings
import TouchSystem
import TouchValues

extension Recording {
    /// `-` is standard input.
    package static func file(at path: String) throws(Diagnostic) -> Descriptor {
        do { return path == "-" ? .input : try Descriptor(opening: path) } catch { throw unreadable(error) }
    }

    /// `beforeReading` is called whenever reading might have to wait.
    package static func read(from file: Descriptor, at path: String, beforeReading: @escaping () -> Void = {})
        throws(Diagnostic) -> Recording
    {
        let recording = try Recording { bytes, mayWait throws(Diagnostic) in
            beforeReading()
            guard file.waitUntilReadable(milliseconds: mayWait ? -1 : 0) else { return false }
            do throws(SystemError) { try file.read(into: &bytes, limit: 64 * 1024) } catch { throw unreadable(error) }
            return true
        }
        recording.warn = { report([$0], in: path) }
        return recording
    }

    private static func unreadable(_ error: SystemError) -> Diagnostic {
        Diagnostic("cannot read the recording: \(error)")
    }
}
