import CLinux
import Glibc

package enum ThisProcess {
    package static var id: Int32 { getpid() }
    package static var user: UInt32 { geteuid() }
    package static var isRoot: Bool { user == 0 }

    /// Nil if it is unset or empty.
    package static func variable(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }

    package static func exit(_ status: Int32) -> Never { Glibc.exit(status) }

    /// A closed pipe then shows as an error where it is written to.
    package static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

    /// Hands the memory that loading a file took back to the system.
    package static func trimHeap() { touchd_trim_heap() }

    /// Lets go of the pages of code that only starting needed. Those still in use come back from the page cache.
    package static func trimCode() { touchd_trim_code() }
}
