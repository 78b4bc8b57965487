import TouchSystem
import TouchValues

/// Runs one binding's commands one after another, and never waits for one.
final class CommandQueue {
    /// One run of the command.
    struct Job {
        let environment: [String: String]
        /// The time after which the command is no longer started.
        var expiry = Instant.never
        /// What it is started with instead, if the binding also takes the cancellation that its event then becomes.
        var lateEnvironment: [String: String]?
    }

    private static let limit = 256

    let command: [String]
    /// The file and line that messages name.
    var place = ""
    private(set) var child: Int32?

    private let log: Log
    private var waiting: [Job] = []

    init(_ command: [String], log: Log) { (self.command, self.log) = (command, log) }

    func add(_ job: Job, count: Int) {
        dropExpired()
        let room = Self.limit - waiting.count
        if count > room { complain("is still running with the limit of 256 runs waiting, so this one is dropped") }
        waiting += repeatElement(job, count: min(count, room))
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
        dropExpired()
        while child == nil && !waiting.isEmpty {
            do { child = try ChildProcess.start(command, adding: waiting.removeFirst().environment) } catch {
                complain("cannot be started: \(error)")
            }
        }
    }

    private func dropExpired() {
        let now = Clock.now
        let count = waiting.count { $0.expiry < now }
        guard count > 0 else { return }
        waiting = waiting.compactMap { $0.expiry < now ? $0.lateEnvironment.map { Job(environment: $0) } : $0 }
        complain("is too late for \(count.counting("gesture")) that waited longer than 'max_age'")
    }

    /// Arguments may hold a token, and so may a first word that is really a whole command line or a variable.
    private func complain(_ text: String) {
        let program = (command.first ?? "").prefix { !$0.isWhitespace && $0 != "=" }
        log.warning("\(place): \(program.quoted) \(text)")
    }
}
