import TouchSystem
import TouchValues

/// Runs one binding's commands one after another, and never waits for one.
final class CommandQueue {
    private static let limit = 256

    let command: [String]
    /// The file and line that messages name.
    var place = ""
    private(set) var child: Int32?

    private let log: Log
    private var waiting: [[String: String]] = []

    init(_ command: [String], log: Log) { (self.command, self.log) = (command, log) }

    func add(_ environment: [String: String], count: Int) {
        let room = Self.limit - waiting.count
        if count > room { complain("is still running with the limit of 256 runs waiting, so this one is dropped") }
        waiting += repeatElement(environment, count: min(count, room))
        startNext()
    }

    func childEnded(_ outcome: ChildProcess.Outcome) {
        switch outcome {
        case .exited(0): break
        case .exited(let status): complain("exited with status \(status)")
        case .killed(let signal): complain("was killed by signal \(signal)")
        }
        child = nil
        startNext()
    }

    private func startNext() {
        while child == nil && !waiting.isEmpty {
            do { child = try ChildProcess.start(command, adding: waiting.removeFirst()) } catch {
                complain("cannot be started: \(error)")
            }
        }
    }

    /// Arguments may hold a token, and so may a first word that is really a whole command line or a variable.
    private func complain(_ text: String) {
        let program = (command.first ?? "").prefix { !$0.isWhitespace && $0 != "=" }
        log.warning("\(place): \(program.quoted) \(text)")
    }
}
