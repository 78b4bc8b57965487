import TouchProtocol
import TouchSystem
import TouchValues

/// The daemon that a command asks.
package struct RemoteDaemon {
    /// The daemon's socket, or nil for the usual one.
    let socket: String?

    package init(socket: String?) { self.socket = socket }

    /// Sends one request, and waits for the reply.
    @discardableResult package func ask(_ request: Request.Operation) throws(CommandError) -> Message {
        try orFail { () throws(Failure) in try Connection(to: socket).ask(request) }
    }

    package func status(withRegions: Bool = false) throws(CommandError) -> Status {
        Status(json: try ask(.status(withRegions: withRegions)).fields) ?? Status()
    }
}

extension Connection {
    /// Sends a request, and waits for the reply.
    func ask(_ operation: Request.Operation) throws(Failure) -> Message { try askAndKeepRest(operation)[0] }

    /// The reply, and the lines that have been read along with it and follow it.
    func askAndKeepRest(_ operation: Request.Operation) throws(Failure) -> [Message] {
        send(line: operation.line())
        while hasBacklog && descriptor.waitUntilWritable(milliseconds: 5000) { flush() }
        var lastError: String?
        while descriptor.waitUntilReadable(milliseconds: 5000), let lines = receive() {
            let messages = lines.compactMap(Message.init)
            for (index, message) in messages.enumerated() {
                switch message.content {
                case .reply(_, let refusal?): throw Failure(refusal.message)
                case .reply: return Array(messages[index...])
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
