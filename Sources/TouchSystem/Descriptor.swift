import CLinux
import Glibc
import TouchValues

/// An open file, which is closed when the last reference to it goes.
package final class Descriptor: Sendable {
    package static let input = Descriptor(STDIN_FILENO)
    package static let output = Descriptor(STDOUT_FILENO)
    package static let errors = Descriptor(STDERR_FILENO)

    package enum Access {
        case read, readWithoutBlocking, readAndWrite, create
    }

    package let number: Int32

    package init(_ number: Int32) { self.number = number }

    package convenience init(opening path: String, to access: Access = .read) throws(SystemError) {
        let flags =
            switch access {
            case .read: O_RDONLY
            case .readWithoutBlocking: O_RDONLY | O_NONBLOCK
            case .readAndWrite: O_RDWR | O_NONBLOCK
            case .create: O_WRONLY | O_CREAT | O_TRUNC
            }
        self.init(try systemCall { open(path, flags | O_CLOEXEC | O_NOCTTY, 0o666) })
    }

    /// A file that lives in memory alone.
    package static func memoryFile(named name: String) throws(SystemError) -> Descriptor {
        Descriptor(try systemCall { touchd_memory_file(name) })
    }

    deinit { close(number) }

    package func duplicate() throws(SystemError) -> Descriptor {
        Descriptor(try systemCall { fcntl(number, F_DUPFD_CLOEXEC, 0) })
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    /// Appends up to `limit` bytes, and returns how many. None means the end.
    @discardableResult
    package func read(into bytes: inout [UInt8], limit: Int = 16 * 1024) throws(SystemError) -> Int {
        let start = bytes.count
        // Without optimization, as in a client's debug build, `repeatElement` would take 20 ms for each read.
        bytes += [UInt8](repeating: 0, count: limit)
        var count = 0
        defer { bytes.removeLast(limit - count) }
        count = try systemCall { bytes[start...].withUnsafeMutableBytes { Glibc.read(number, $0.baseAddress, limit) } }
        return count
    }

    /// Stops once there are more than `limit` bytes, so that the caller can refuse an endless file.
    package func readAll(limit: Int) throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count <= limit, try read(into: &bytes) > 0 {}
        return bytes
    }

    /// Writes everything, waiting if it must.
    package func write(_ all: UnsafeRawBufferPointer) throws(SystemError) {
        var rest = all[...]
        while !rest.isEmpty {
            do throws(SystemError) {
                let bytes = UnsafeRawBufferPointer(rebasing: rest)
                rest = rest.dropFirst(try systemCall { Glibc.write(number, bytes.baseAddress, bytes.count) })
            } catch {
                guard error.wouldBlock else { throw error }
                _ = waitUntilWritable(milliseconds: -1)
            }
        }
    }

    package func write(_ bytes: [UInt8]) throws(SystemError) {
        try bytes.withUnsafeBytes { all in Result { () throws(SystemError) in try write(all) } }.get()
    }

    package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

    /// Returns false if the time ran out first. A negative time never does.
    package func waitUntilReadable(milliseconds: Int32) -> Bool { wait(for: POLLIN, milliseconds: milliseconds) }

    package func waitUntilWritable(milliseconds: Int32) -> Bool { wait(for: POLLOUT, milliseconds: milliseconds) }

    /// Whether the other end has closed it.
    package var hasHungUp: Bool { wait(for: 0, milliseconds: 0) }

    package func makeNonBlocking() {
        _ = fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK)
        _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    }

    /// Reads one fixed-size record, as timers and signals deliver them.
    func readRecord<Record: BitwiseCopyable>(into record: inout Record) -> Bool {
        withUnsafeMutableBytes(of: &record) { Glibc.read(number, $0.baseAddress, $0.count) == $0.count }
    }

    private func wait(for events: Int32, milliseconds: Int32) -> Bool {
        var request = pollfd(fd: number, events: Int16(events), revents: 0)
        return (try? systemCall { poll(&request, 1, milliseconds) }) != 0
    }
}
