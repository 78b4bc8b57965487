import TouchValues

/// A client's end of the socket.
package final class Connection {
    private static let backlogLimit = 16 << 20

    package let descriptor: Descriptor
    package let path: String
    /// The time just before the connection was made.
    package let openedAt = Clock.now
    /// Called when `hasBacklog` becomes true.
    package var onBacklog: () -> Void = {}
    private var pending: [UInt8] = []
    private var backlog: [UInt8] = []

    /// Connects to the daemon at a path, or without one tries the usual ones.
    package init(to path: String?) throws(Failure) {
        var problems: [(path: String, error: SystemError)] = []
        for candidate in path.map({ [$0] }) ?? SocketPath.forClients {
            do {
                descriptor = try Descriptor.connection(to: candidate)
                self.path = candidate
                return
            } catch {
                problems.append((candidate, error))
            }
        }
        if let denied = problems.first(where: \.error.isPermissionDenied) {
            throw Failure(
                "no permission to connect to \(denied.path.printable)",
                remedy: "join its group with 'sudo usermod -aG touchd $USER', and log in again"
            )
        }
        let places = problems.map { "\($0.path.printable) (\($0.error))" }.listed()
        let start =
            path.map { "'touchd run --socket \($0.printable)'" } ?? "'sudo systemctl start touchd', or 'touchd run'"
        throw Failure("no daemon answers at \(places)", remedy: "start it with \(start)")
    }

    /// Whether some of what was sent still waits for room in the socket.
    package var hasBacklog: Bool { !backlog.isEmpty }

    /// This never waits: what the socket does not take is kept for `flush`. A daemon that has gone shows when reading.
    package func send(line: [UInt8]) {
        // A daemon that reads nothing for so long is as good as gone.
        guard backlog.count < Self.backlogLimit else { return descriptor.shutDown() }
        let hadBacklog = hasBacklog
        backlog += line
        flush()
        if hasBacklog && !hadBacklog { onBacklog() }
    }

    /// Sends what has been waiting for room in the socket.
    package func flush() {
        guard hasBacklog else { return }
        backlog.removeFirst((try? descriptor.send(backlog[...])) ?? backlog.count)
    }

    /// The whole lines that have arrived, or nil once the daemon has gone. It does not wait.
    package func receive() -> [[UInt8]]? {
        let searched = pending.count
        do {
            guard try descriptor.read(into: &pending, limit: 64 * 1024) > 0 else { return nil }
        } catch {
            return error.wouldBlock ? [] : nil
        }
        guard let end = pending[searched...].lastIndex(of: 10) else { return [] }
        defer { pending.removeFirst(end + 1) }
        return pending[..<end].split(separator: 10).map(Array.init)
    }
}
