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

    private var lanes: [Lane]
    private let file: String
    private let log: Log

    init(_ bindings: [Binding], from file: String, log: Log) {
        lanes = bindings.map { Lane(binding: $0) }
        self.file = file
        self.log = log
    }

    func handle(_ event: Node, line: [UInt8]) {
        guard event["type"]?.string != "reply" else { return }
        for index in lanes.indices {
            if event["type"]?.string == "hello" {
                lanes[index].binding.forgetRuns()
                continue
            }
            let count = lanes[index].binding.firings(for: event)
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
