import Documents
import LinuxIO
import Recordings
import TouchText

extension Recording {
    /// `-` is standard input. `beforeReading` is called whenever reading might have to wait.
    static func open(_ path: String, beforeReading: @escaping () -> Void = {}) throws(Diagnostic) -> Recording {
        func unreadable(_ error: SystemError) -> Diagnostic { Diagnostic("cannot read the recording: \(error)") }
        let file: Descriptor
        do { file = path == "-" ? .input : try Descriptor(opening: path) } catch { throw unreadable(error) }
        return try Recording { bytes throws(Diagnostic) in
            beforeReading()
            while !file.waitUntilReadable(milliseconds: 200) {
                if Signals.isStopPending { return }
            }
            do throws(SystemError) { try file.read(into: &bytes, limit: 64 * 1024) } catch { throw unreadable(error) }
        }
    }
}
