import LinuxIO
import TouchJSON
import TouchText

/// A client's end of the socket.
package final class Connection {
    package struct Message {
        package let line: [UInt8]
        package let fields: Node

        package var type: String { fields["type"]?.string ?? "" }
        /// Why a request was refused, if this is the reply that says so.
        package var refusal: String? {
            fields["ok"]?.bool == false ? fields["error"]?["message"]?.string ?? "refused" : nil
        }
    }

    package let descriptor: Descriptor
    package let path: String
    private var pending: [UInt8] = []

    /// Without a path, tries the usual ones.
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

    /// A daemon that has gone shows when reading.
    package func send(_ request: JSON) {
        var line = ByteBuffer()
        line.append(line: request)
        while !line.isEmpty, let sent = try? descriptor.send(line) {
            line.remove(0..<sent)
            if sent == 0 && !descriptor.waitUntilWritable(milliseconds: 10_000) { return }
        }
    }

    /// The whole lines that have arrived, or nil once the daemon has gone. It does not wait.
    package func receive() -> [Message]? {
        let searched = pending.count
        do {
            guard try descriptor.read(into: &pending, limit: 64 * 1024) > 0 else { return nil }
        } catch {
            return error.wouldBlock ? [] : nil
        }
        guard let end = pending[searched...].lastIndex(of: 10) else { return [] }
        defer { pending.removeFirst(end + 1) }
        return pending[..<end].split(separator: 10).map(Array.init).compactMap { line in
            (try? JSONParser.parse(line)).map { Message(line: line, fields: $0) }
        }
    }

    /// Sends a request, and waits for the reply.
    package func ask(_ request: JSON) throws(Failure) -> Message {
        send(request)
        var complaint: String?
        while descriptor.waitUntilReadable(milliseconds: 5000), let messages = receive() {
            if let reply = messages.first(where: { $0.type == "reply" }) {
                if let refusal = reply.refusal { throw Failure(refusal) }
                return reply
            }
            complaint = messages.last { $0.type == "error" }?.fields["message"]?.string ?? complaint
        }
        if let complaint { throw Failure(complaint) }
        throw Failure("the daemon at \(path.printable) did not answer", remedy: "see 'systemctl status touchd'")
    }
}
