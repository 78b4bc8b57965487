import Glibc

/// The machine's users and groups.
package enum Accounts {
    /// A number stands for itself.
    package static func id(ofUser name: String) -> UInt32? { getpwnam(name)?.pointee.pw_uid ?? UInt32(name) }
    package static func name(ofUser id: UInt32) -> String {
        getpwuid(id).map { String(cString: $0.pointee.pw_name) } ?? String(id)
    }
    package static func hasGroup(_ name: String) -> Bool { getgrnam(name) != nil }
}
