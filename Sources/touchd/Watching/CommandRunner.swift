import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

/// Runs each binding's commands one after another, and never waits for one.
final class CommandRunner {
    private struct Lane {
        var binding: Binding
        var child: Int32?
        var queue: [[String: String]] = []
    }

    private static let queueLimit = 256
    /// In seconds. The end of the press may be waiting, unread, behind a repeat that is older.
    private static let repeatLifetime = 0.5

    private var lanes: [Lane]
    private let file: String
    private let log: Log

    init(_ bindings: [Binding], from file: String, log: Log) {
        lanes = bindings.map { Lane(binding: $0) }
        self.file = file
        self.log = log
    }

    /// Takes all the lines that were read together, since the last may end a press that the first repeats.
    func handle(_ messages: [Message]) {
        var finished: Set<Int64?> = []
        for event in messages.map(\.fields) where ["ended", "cancelled"].contains(event["phase"]?.string) {
            finished.insert(event["id"]?.integer)
        }
        for message in messages {
            let age = Clock.now.seconds - (message.fields["time"]?.number ?? 0)
            let isLate = finished.contains(message.fields["id"]?.integer) || age > Self.repeatLifetime
            handle(message.fields, line: message.line, isLate: isLate)
        }
    }

    private func handle(_ event: Node, line: [UInt8], isLate: Bool) {
        guard event["type"]?.string != "reply" else { return }
        for index in lanes.indices {
            if event["type"]?.string == "hello" {
                lanes[index].binding.forgetRuns()
                continue
            }
            var count = lanes[index].binding.firings(for: event)
            if lanes[index].binding.takesAsRepeat(event) {
                count = isLate || lanes[index].child != nil ? 0 : min(count, 1)
            }
            guard count > 0 else { continue }
            let room = Self.queueLimit - lanes[index].queue.count
            if count > room {
                complain(index, "is still running with the limit of 256 runs waiting, so this one is dropped")
            }
            lanes[index].queue += repeatElement(Binding.environment(for: event, line: line), count: min(count, room))
            startNext(in: index)
        }
    }

    func reapChildren() {
        while let (child, outcome) = ChildProcess.reap() {
            guard let index = lanes.firstIndex(where: { $0.child == child }) else { continue }
            switch outcome {
            case .exited(0): break
            case .exited(let status): complain(index, "exited with status \(status)")
            case .killed(let signal): complain(index, "was killed by signal \(signal)")
            }
            lanes[index].child = nil
            startNext(in: index)
        }
    }

    private func startNext(in index: Int) {
        while lanes[index].child == nil && !lanes[index].queue.isEmpty {
            do {
                lanes[index].child = try ChildProcess.start(
                    lanes[index].binding.command, adding: lanes[index].queue.removeFirst())
            } catch {
                complain(index, "cannot be started: \(error)")
            }
        }
    }

    private func complain(_ index: Int, _ text: String) {
        let binding = lanes[index].binding
        log.warning("\(file.printable):\(binding.line): \(binding.command.joined(separator: " ").quoted) \(text)")
    }
}
