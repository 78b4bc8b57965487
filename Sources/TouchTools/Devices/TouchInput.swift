import TouchCore
import TouchDevices
import TouchProtocol
import TouchRecordings
import TouchSystem
import TouchValues

/// The raw events of the device that a command is about: from its node, or borrowed from the daemon.
final class TouchInput {
    enum Use {
        case describing, listening
        /// Nothing else may hear the touches.
        case taking
    }

    private enum Source {
        case node(EventDevice)
        /// `unread` came along with the reply.
        case daemon(Connection, unread: [Message])
    }

    /// The device's id, such as `event5`.
    let id: String
    let description: DeviceDescription
    private let source: Source

    /// `status` is the daemon's, if it answers.
    static func open(
        _ path: String?, _ configuration: Configuration, from daemon: RemoteDaemon, for use: Use, status: Status?
    )
        throws(CommandError) -> TouchInput
    {
        let direct = Result { () throws(CommandError) in try DeviceReport.choose(path, configuration) }
        let device = try? direct.get()
        let served = status?.devices.map(\.summary.device) ?? []
        let named = device?.node.id ?? path.map { Files.lastComponent(of: Files.resolve($0) ?? $0) }
        if let id = named ?? (served.count == 1 ? served.first : nil), served.contains(id) {
            let isGrabbed = status?.grabbed.contains(id) == true && use != .describing
            // A recording from the node outlasts a restart of the daemon, so that borrows only where it must.
            // A grab of this command's own would keep touches from the daemon's critical regions.
            if device == nil || isGrabbed || use == .taking {
                return try TouchInput(borrowing: id, from: daemon, for: use)
            }
        }
        return try TouchInput(try direct.get(), for: use)
    }

    private init(_ device: EventDevice, for use: Use) throws(CommandError) {
        guard use == .describing || !device.isGrabbedElsewhere else {
            throw .failure(
                "\(device.node.path.printable) is grabbed by \(DeviceReport.holders(of: device.node)), so nothing can be "
                    + "read from it; stop that program, or if it is touchd, give its --socket")
        }
        if use == .taking && !device.isTouched { try? device.setGrabbed(true) }
        (id, description, source) = (device.node.id, device.description, .node(device))
    }

    private init(borrowing id: String, from daemon: RemoteDaemon, for use: Use) throws(CommandError) {
        let (connection, messages) = try orFail("borrow \(id.printable) from the daemon") { () throws(Failure) in
            let connection = try Connection(to: daemon.socket)
            _ = try connection.ask(.subscribe(types: ["device_removed"]))
            return (connection, try connection.askAndKeepRest(.borrow(device: id, isExclusive: use == .taking)))
        }
        let header = messages.first.flatMap { Loan(json: $0.fields) }?.header ?? ""
        description = try reportingFirst(on: id) { () throws(Diagnostic) in
            try Recording(bytes: Array(header.utf8)).device
        }
        (self.id, source) = (id, .daemon(connection, unread: Array(messages.dropFirst())))
    }

    var isBorrowed: Bool { if case .daemon = source { true } else { false } }
    var name: String { "\((description.paths.first ?? id).printable) \(description.name.quoted)" }

    /// Hands over events for as long as the result is kept. `onEnd` gets the reason why there are no more.
    func watch(
        in session: Session, onEnd: @escaping (String) -> Void, _ handle: @escaping (ArraySlice<InputEvent>) -> Void
    ) throws(CommandError) -> EventLoop.Watch {
        func take(_ message: Message) {
            if case .notice(.deviceRemoved(let device)) = message.content, device.device == id {
                onEnd("the device is gone")
            }
            guard case .unknown("input") = message.content, let input = RawInput(json: message.fields) else { return }
            handle(input.events.compactMap(InputEvent.init(numbers:))[...])
        }
        return try orFail("start") { () throws(SystemError) in
            switch source {
            case .node(let device):
                return try session.loop.watch(device.descriptor) { _ in
                    // The loop calls again while there is more.
                    guard let batch = try? device.read() else { return onEnd("the device is gone") }
                    handle(batch.events)
                }
            case .daemon(let connection, let unread):
                unread.forEach(take)
                return try session.loop.watch(connection.descriptor) { _ in
                    guard let lines = connection.receive() else { return onEnd("the daemon has gone") }
                    lines.compactMap(Message.init).forEach(take)
                }
            }
        }
    }
}

extension InputEvent {
    fileprivate init?(numbers: [Int]) {
        guard numbers.count == 4, let type = UInt16(exactly: numbers[1]), let code = UInt16(exactly: numbers[2]),
            let value = Int32(exactly: numbers[3])
        else { return nil }
        self.init(
            time: Instant(nanoseconds: Int64(numbers[0]) &* 1000), type: EventType(type), code: code, value: value)
    }
}
