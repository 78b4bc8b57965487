import Commands
import Daemon
import Documents
import LinuxIO
import Recordings
import RegionFile
import TouchGeometry
import TouchText

/// The files and values that several commands read.
extension Arguments {
    /// Says what is wrong with the file, if anything is.
    func configuration() throws(CommandError) -> Configuration {
        let file = ConfigFile(path: self["config"])
        return try reporting(on: file.path, file.load)
    }

    /// The surface that `--surface` names, or else the first.
    func surface(of configuration: Configuration) throws(CommandError) -> SurfaceSpec {
        let name = self["surface"]
        if let surface = configuration.surfaces.first(where: { name == nil || $0.name == name }) { return surface }
        guard let name else { throw .failure("the region file has no surface") }
        throw .failure(
            "there is no surface \(name.quoted); \(Spelling.advice(for: name, among: configuration.surfaces.map(\.name)))"
        )
    }

    func size() throws(CommandError) -> Size? {
        try value("size", "a width and a height, such as 800x480") { text in
            let sides = text.split { $0 == "x" || $0 == "," }.map { Double(decimal: $0) ?? 0 }
            return sides.count == 2 && sides.allSatisfy((0.001...1e6).contains)
                ? Size(width: sides[0], height: sides[1]) : nil
        }
    }

    /// Nil for `max`.
    func speed() throws(CommandError) -> Double? {
        guard self["speed"] != "max" else { return nil }
        return try value("speed", "a number above 0, or max") { Double(decimal: $0).flatMap { $0 >= 1e-6 ? $0 : nil } }
            ?? 1
    }
}

/// Prints a file's diagnostics, and fails if any is an error.
func reporting<Result>(
    on file: String, _ read: () throws(Diagnostics) -> (Result, warnings: [Diagnostic])
) throws(CommandError) -> Result {
    do {
        let (result, warnings) = try read()
        report(warnings, in: file)
        return result
    } catch {
        report(error.all, in: file)
        throw .reported
    }
}

func report(_ diagnostics: [Diagnostic], in file: String) {
    let log = Log()
    for diagnostic in diagnostics {
        log.always(diagnostic.described(in: file), as: diagnostic.severity == .error ? .error : .warning)
    }
}

/// Prints the diagnostic of a file that stops at its first.
func reportingFirst<Result>(on file: String, _ read: () throws(Diagnostic) -> Result) throws(CommandError) -> Result {
    do { return try read() } catch {
        report([error], in: file)
        throw .reported
    }
}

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
