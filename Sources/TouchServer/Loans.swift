import TouchCore
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

/// The devices that clients have borrowed. A loan ends with its connection, so a tool that is killed cannot keep one.
final class Loans {
    private typealias Entry = (client: Client, pipeline: DevicePipeline, isExclusive: Bool)

    private let engine: Engine
    private let source: any InputSource
    private let log: Log
    private var entries: [Entry] = []

    init(engine: Engine, source: any InputSource, log: Log) {
        (self.engine, self.source, self.log) = (engine, source, log)
    }

    /// A client has one loan at a time.
    func lend(_ id: String, to client: Client, exclusively isExclusive: Bool) throws(Refusal) -> Loan {
        _ = source.catchUp()
        guard let pipeline = engine.pipelines.first(where: { $0.id == id }) else {
            throw Refusal(.unknownDevice, "the daemon has no device \(id.quoted)")
        }
        let others = entries.filter { $0.pipeline === pipeline && $0.client !== client }
        guard !(isExclusive && others.contains(where: \.isExclusive)) else {
            throw Refusal(.limit, "another client has borrowed \(id.quoted); it may be calibrating")
        }
        takeBack(from: client)
        var device = pipeline.device
        device.initialState = source.state(ofDevice: id) ?? device.initialState
        entries.append((client, pipeline, isExclusive))
        log.info("\(id) is lent to client \(client.id)" + (isExclusive ? ", and its touches press nothing" : ""))
        update(pipeline)
        var loan = Loan()
        loan.header = EvemuWriter.header(for: device)
        return loan
    }

    func takeBack(from client: Client) {
        guard let index = entries.firstIndex(where: { $0.client === client }) else { return }
        // The touches that were made during the loan have to be read before it ends.
        _ = source.catchUp()
        let pipeline = entries.remove(at: index).pipeline
        log.info("\(pipeline.id) is back from client \(client.id)")
        update(pipeline)
    }

    private func update(_ pipeline: DevicePipeline) {
        guard engine.pipelines.contains(where: { $0 === pipeline }) else { return }
        let own = entries.filter { $0.pipeline === pipeline }
        let clients = own.map(\.client)
        pipeline.onInput = clients.isEmpty ? nil : { Self.send($0, to: clients) }
        guard pipeline.isTaken != own.contains(where: \.isExclusive) else { return }
        pipeline.setTaken(!pipeline.isTaken, at: source.time)
        source.configurationChanged()
    }

    private static func send(_ events: ArraySlice<InputEvent>, to clients: [Client]) {
        guard !events.isEmpty else { return }
        var input = RawInput()
        input.events = events.map { [Int($0.time.nanoseconds / 1000), Int($0.type.code), Int($0.code), Int($0.value)] }
        var line = ByteBuffer()
        line.append(bytes: input.line)
        for client in clients { client.outbox.add(line, ending: nil) }
    }
}
