import TouchProtocol
import TouchSystem
import TouchValues

extension Connection {
    /// Sends a request, and waits for the reply.
    func ask(_ operation: Request.Operation) throws(Failure) -> Message {
        send(line: operation.line())
        var lastError: String?
        while descriptor.waitUntilReadable(milliseconds: 5000), let lines = receive() {
            for message in lines.compactMap(Message.init) {
                switch message.content {
                case .reply(_, let refusal?): throw Failure(refusal.message)
                case .reply: return message
                case .notice(.error(let problem)): lastError = problem.message
                default: break
                }
            }
        }
        if let lastError { throw Failure(lastError) }
        throw Failure("the daemon at \(path.printable) did not answer", remedy: "see 'systemctl status touchd'")
    }
}

extension PersistentConnection {
    func send(_ operation: Request.Operation, id: String? = nil) { send(line: operation.line(id: id)) }
}
