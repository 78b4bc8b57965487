import Glibc
import Synchronization

/// The machine's users and groups.
package enum Accounts {
    /// The C library keeps its answers in one place for all threads.
    private static let lock = Mutex(())

    /// A number stands for itself.
    package static func id(ofUser name: String) -> UInt32? {
        lock.withLock { _ in getpwnam(name)?.pointee.pw_uid } ?? UInt32(name)
    }

    package static func name(ofUser id: UInt32) -> String {
        lock.withLock { _ in getpwuid(id).map { String(cString: $0.pointee.pw_name) } } ?? String(id)
    }

    package static func hasGroup(_ name: String) -> Bool { getgrnam(name) != nil }
}
