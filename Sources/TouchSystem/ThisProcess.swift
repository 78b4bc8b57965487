import CLinux
import Glibc
import TouchValues

package enum ThisProcess {
    package static var id: Int32 { getpid() }
    package static var user: UInt32 { geteuid() }
    package static var isRoot: Bool { user == 0 }

    /// The kernel's version, such as `[6, 12]`.
    package static var kernelVersion: [Int] {
        var names = utsname()
        uname(&names)
        let release = withUnsafeBytes(of: names.release) { String(decoding: $0, as: UTF8.self) }
        return release.split { !$0.isNumber }.prefix(2).compactMap { Int($0) }
    }

    /// What tells this run of the machine from all others.
    package static let bootID = Files.text(of: "/proc/sys/kernel/random/boot_id")?.trimmed

    package static var hostName: String {
        var names = utsname()
        uname(&names)
        return withUnsafeBytes(of: names.nodename) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    }

    /// An environment variable, or nil if it is unset or empty.
    package static func variable(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }

    package static func exit(_ status: Int32) -> Never { Glibc.exit(status) }

    /// Lets every user read the files that are made from now on.
    package static func makeFilesPublic() { umask(0o022) }

    /// Keeps the right to lease other users' files from the commands that this process starts.
    package static func withholdLeaseCapability() { touchd_withhold_lease_capability() }

    /// A closed pipe then shows as an error where it is written to.
    package static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

    /// Gives back the heap that loading a region file took.
    package static func trimMemory() { touchd_trim_heap() }
}
