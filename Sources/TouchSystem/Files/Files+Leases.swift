import CLinux
import Glibc
import TouchValues

/// Half of a file can be valid, so whatever touchd acts on is read under a read lease. The kernel refuses one while any
/// process has the file open for writing, and holds a new writer up until the lease ends.
extension Files {
    /// A file's bytes, or nil while it is open for writing. It stops once there are more than `limit`.
    /// Unless `waiting`, a pipe that has no writer counts as empty.
    package static func finishedContents(of path: String, limit: Int, waiting: Bool = false) throws(SystemError)
        -> [UInt8]?
    {
        let file = try Descriptor(opening: path, to: waiting ? .read : .readWithoutBlocking)
        return file.takeLease() == false ? nil : try file.readAll(limit: limit)
    }

    package static func unfinishedMessage(for path: String) -> String {
        "\(path.printable) is still open for writing, and is taken up once it is closed"
    }

    /// Only a file's owner and a process with `CAP_LEASE` may ask for a lease.
    static func mayLease(_ path: String) -> Bool {
        kind(of: path) == .regular && (try? Descriptor(opening: path, to: .readWithoutBlocking))?.takeLease() != nil
    }
}

extension Descriptor {
    /// Returns whether the lease is granted, or nil if it cannot be asked for. It ends when the file is closed.
    fileprivate func takeLease() -> Bool? {
        // F_SETSIG and F_SETLEASE, which need _GNU_SOURCE.
        let (setSignal, setLease): (Int32, Int32) = (10, 1024)
        // NFS and SMB refuse a lease even when there is no writer.
        let networkTypes: [UInt32] = [0x6969, 0xff53_4d42, 0xfe53_4d42]
        var system = statfs()
        guard fstatfs(number, &system) == 0, !networkTypes.contains(UInt32(truncatingIfNeeded: system.f_type)),
            // A writer that opens the file during the lease would otherwise end this process with SIGIO.
            fcntl(number, setSignal, SIGURG) == 0
        else { return nil }
        return fcntl(number, setLease, F_RDLCK) == 0 ? true : errno == EAGAIN ? false : nil
    }
}
