import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// What only a daemon has: files that it reloads, and a state folder.
package protocol ServerHost: AnyObject {
    /// Names the state that clients find, as `Hello.stateID` does.
    var stateID: String { get }
    var isReloading: Bool { get }

    /// Fills in the fields about the files.
    func describeFiles(in status: inout Status)
    /// Starts to save what has changed, and returns whether that is still under way.
    func saveState() -> Bool
}

/// The daemon's side of the protocol, with no socket: requests go in, and lines come out in the clients' outboxes.
package final class Server {
    /// The most bytes that all clients' unread replies may take together.
    static let replyLimit = 64 << 20
    /// The most repeats that one `advance` may cause. Their lines fit into a client's queue.
    static let repeatLimit = 40_000.0

    package let engine: Engine
    package let clients: ClientList
    package let source: any InputSource
    package weak var host: (any ServerHost)?
    let loans: Loans
    let startedAt = Clock.now

    private let log: Log

    /// `clients` is the engine's output.
    package init(_ engine: Engine, clients: ClientList, source: any InputSource, log: Log = Log()) {
        self.engine = engine
        self.clients = clients
        self.source = source
        self.log = log
        loans = Loans(engine: engine, source: source, log: log)
    }

    package func admit(user: UInt32?) -> Client {
        var hello = engine.hello
        hello.stateID = host?.stateID
        hello.time = (source is VirtualTime ? source.time : Clock.now).seconds
        hello.isVirtualTime = source.isVirtualTime
        let client = clients.add(user: user)
        client.outbox.add(reply: hello.line)
        return client
    }

    package func remove(_ client: Client) {
        clients.remove(client)
        loans.takeBack(from: client)
        if engine.hasTouches(of: client.owner) { engine.cancelTouches(of: client.owner, at: source.catchUp()) }
        if engine.hasRegions(of: client.owner) { engine.removeRegions(of: client.owner, at: source.catchUp()) }
    }

    /// Carries out a whole request at once, for a client that has no socket.
    package func receive(line: [UInt8], from client: Client) {
        var step: Step? = .carryOut(Request(line: line))
        while let next = step { step = take(next, for: client) { _ in true } }
    }

    package func reload(_ configuration: Configuration) {
        engine.reload(configuration, at: source.catchUp())
        for client in clients.all where client.isInspecting {
            client.hasControl = configuration.givesControl(to: client.user)
        }
        source.configurationChanged()
    }

    /// Tells the log and the clients why a file is not reloaded.
    package func report(_ errors: Diagnostics, in file: String) {
        let time = source.catchUp()
        for diagnostic in errors.all.filter({ $0.severity == .error }).prefix(20) {
            log.report(diagnostic, in: file)
            clients.send(.error(Problem(code: "invalid_config", diagnostic, in: file)), at: time)
        }
    }
}
