import TouchProtocol
import TouchSystem
import TouchValues

extension Connection {
    /// Sends a request, and waits for the reply.
    func ask(_ request: JSON) throws(Failure) -> Message {
        send(line: request.text)
        var problem: String?
        while descriptor.waitUntilReadable(milliseconds: 5000), let messages = receive()?.compactMap(Message.init) {
            if let reply = messages.first(where: { $0.type == "reply" }) {
                if let refusal = reply.refusal { throw Failure(refusal) }
                return reply
            }
            problem = messages.last { $0.type == "error" }?.fields["message"]?.string ?? problem
        }
        if let problem { throw Failure(problem) }
        throw Failure("the daemon at \(path.printable) did not answer", remedy: "see 'systemctl status touchd'")
    }
}

extension PersistentConnection {
    func send(_ request: JSON) { send(line: request.text) }
}
