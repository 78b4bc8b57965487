import Glibc
import TouchValues

/// The little that touchd says to systemd or takes from it. libsystemd would add a megabyte for that.
package enum ServiceManager {
    /// The names of the descriptors in the unit's store begin with this.
    private static var storePrefix: String { "stored-" }

    /// The socket that a socket unit has passed in. To be called once.
    package static func inheritedSocket() -> Descriptor? {
        let socket = passedDescriptors.first { !$0.name.hasPrefix(storePrefix) }.map { Descriptor($0.number) }
        socket?.makeNonBlocking()
        return socket
    }

    /// What an earlier process of this unit has given to `Notifier.store`, by name. To be called once.
    package static func storedDescriptors() -> [String: Descriptor] {
        passedDescriptors.reduce(into: [:]) { stored, passed in
            if let name = passed.name.after(storePrefix) { stored[name] = Descriptor(passed.number) }
        }
    }

    private static var passedDescriptors: [(number: Int32, name: String)] {
        guard isForThisProcess("LISTEN_PID") == true,
            let count = ThisProcess.variable("LISTEN_FDS").flatMap({ UInt16($0) })
        else { return [] }
        let names = ThisProcess.variable("LISTEN_FDNAMES")?.split(separator: ":", omittingEmptySubsequences: false)
        return (0..<Int(count)).map { (3 + Int32($0), String(names?.dropFirst($0).first ?? "")) }
    }

    static var watchdogTimeout: Interval? {
        guard isForThisProcess("WATCHDOG_PID") != false,
            let microseconds = ThisProcess.variable("WATCHDOG_USEC").flatMap({ Double(decimal: $0) }), microseconds > 0
        else { return nil }
        return Interval(seconds: microseconds / 1e6)
    }

    /// Keeps its socket open, so that the watchdog is fed even when no descriptor is left.
    package final class Notifier {
        private let path = ThisProcess.variable("NOTIFY_SOCKET")
        private var socket: Descriptor?

        package init() {}

        package var isListenedTo: Bool { path != nil }

        /// Has systemd keep a descriptor open across a restart or a crash.
        package func store(_ descriptor: Descriptor, as name: String) {
            deliver { try $0.send("FDSTORE=1\nFDPOLL=0\nFDNAME=\(storePrefix)\(name)", with: descriptor) }
        }

        package func removeFromStore(_ name: String) { send("FDSTOREREMOVE=1\nFDNAME=\(storePrefix)\(name)") }

        package func send(_ assignment: String) { deliver { try $0.send(ArraySlice(assignment.utf8)) } }

        private func deliver(_ send: (Descriptor) throws -> Int) {
            guard let path else { return }
            // systemd makes a new socket when it is upgraded, so a failure earns a second try.
            for _ in 0..<2 {
                socket = socket ?? (try? Descriptor.connection(to: path, datagrams: true))
                if socket?.waitUntilWritable(milliseconds: 1000) == true, (try? socket.map(send)) ?? 0 > 0 { return }
                socket = nil
            }
        }
    }

    static var isLoggingToJournal: Bool {
        var status = stat()
        return fstat(STDERR_FILENO, &status) == 0
            && ThisProcess.variable("JOURNAL_STREAM") == "\(status.st_dev):\(status.st_ino)"
    }

    private static func isForThisProcess(_ variable: String) -> Bool? {
        ThisProcess.variable(variable).map { Int32($0) == ThisProcess.id }
    }
}
