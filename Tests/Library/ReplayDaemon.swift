import Foundation
import TouchConfig
import TouchCore
import TouchDaemon
import TouchRecordings
import TouchSystem
import TouchValues

/// Runs a real daemon on a thread of its own, which plays the steps to its first client and exits.
func serve(
    _ steps: [Step], regions: String = "", speed: Double? = nil, at path: String = "/tmp/touchd-test-\(UUID()).sock"
) async throws
    -> String
{
    let text =
        EvemuWriter.header(for: .panel(named: "Panel", width: 1000, height: 600))
        + steps.events.map(EvemuWriter.line).joined()
    try await withCheckedThrowingContinuation { (ready: CheckedContinuation<Void, any Error>) in
        Thread.detachNewThread {
            do {
                var plan = ReplayPlan(name: "steps") { () throws(Diagnostic) in try Recording(bytes: Array(text.utf8)) }
                (plan.speed, plan.clientsToWaitFor) = (speed, 1)
                let daemon = try Daemon(
                    configuration: RegionFile.parse(Array("size: [1000, 600]\nregions: [\(regions)]".utf8)).0,
                    file: nil,
                    listener: Listener(at: path), input: .replay(plan, first: plan.open()), explains: false,
                    on: EventLoop(), log: Log())
                ready.resume()
                try? daemon.run()
            } catch {
                ready.resume(throwing: error)
            }
        }
    }
    return path
}

/// Stands in for a daemon that sends these lines in one write once it has been asked something, and then exits.
func send(lines: [String]) throws -> String {
    let path = "/tmp/touchd-test-\(UUID()).sock"
    nonisolated(unsafe) let listener = try Listener(at: path)
    Thread.detachNewThread {
        _ = listener.descriptor.waitUntilReadable(milliseconds: 600_000)
        let client = try? listener.descriptor.accept()
        listener.removeFile()
        _ = client?.waitUntilReadable(milliseconds: 600_000)
        try? client?.write(lines.map { $0 + "\n" }.joined())
    }
    return path
}
