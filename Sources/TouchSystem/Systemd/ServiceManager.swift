import Glibc
import TouchValues

/// The little that touchd says to systemd or takes from it. libsystemd would add a megabyte for that.
package enum ServiceManager {
    /// The socket that a socket unit has passed in.
    package static func inheritedSocket() -> Descriptor? {
        guard isForThisProcess("LISTEN_PID") == true, ThisProcess.variable("LISTEN_FDS").flatMap({ Int($0) }) ?? 0 > 0
        else { return nil }
        let socket = Descriptor(3)
        socket.makeNonBlocking()
        return socket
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

        package func send(_ assignment: String) {
            guard let path else { return }
            let message = ArraySlice(assignment.utf8)
            // systemd makes a new socket when it is upgraded, so a failure earns a second try.
            for _ in 0..<2 {
                socket = socket ?? (try? Descriptor.connection(to: path, datagrams: true))
                if socket?.waitUntilWritable(milliseconds: 1000) == true, (try? socket?.send(message)) ?? 0 > 0 {
                    return
                }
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
