import TouchValues

/// Messages on standard error, with the journal's priorities if that is where it leads.
///
/// A broken device or client must not fill the disk, so after a burst only one message a second gets through.
package final class Log {
    package enum Level: Int {
        case error = 3
        case warning = 4
        case info = 6
    }

    private static let burst = 50.0

    private let isJournal = ServiceManager.isLoggingToJournal
    /// Each level has its own, so that chatter cannot crowd out an error.
    private var budgets: [Level: (left: Double, time: Instant, suppressed: Int)] = [:]
    private let mayWait: Bool
    private var dropped = 0

    /// A daemon may not wait for whoever reads its messages, or a pager could keep a grabbed screen dead.
    package init(mayWait: Bool = true) { self.mayWait = mayWait }

    package func error(_ message: String) { write(.error, "touchd: error: \(message)") }
    package func warning(_ message: String) { write(.warning, "touchd: warning: \(message)") }
    package func info(_ message: String) { write(.info, "touchd: \(message)") }

    package func report(_ diagnostic: Diagnostic, in file: String) {
        write(diagnostic.severity == .error ? .error : .warning, diagnostic.described(in: file))
    }

    /// Logs a line with no limit on its rate, for what the user has asked to see all of.
    package func always(_ line: String, as level: Level = .info) {
        guard mayWait || Descriptor.errors.waitUntilWritable(milliseconds: 0) else { return dropped += 1 }
        let note = dropped > 0 ? " (\(dropped.counting("line")) dropped before this one, since nobody was reading)" : ""
        dropped = 0
        try? Descriptor.errors.write((isJournal ? "<\(level.rawValue)>" : "") + line.printable + note + "\n")
    }

    private func write(_ level: Level, _ line: String) {
        let now = Clock.now
        var budget = budgets[level] ?? (Self.burst, now, 0)
        (budget.left, budget.time) = (min(budget.left + (now - budget.time).seconds, Self.burst), now)
        if budget.left >= 1 {
            let note =
                budget.suppressed > 0 ? " (\(budget.suppressed.counting("message")) suppressed before this one)" : ""
            always(line + note, as: level)
            (budget.left, budget.suppressed) = (budget.left - 1, 0)
        } else {
            budget.suppressed += 1
        }
        budgets[level] = budget
    }
}
