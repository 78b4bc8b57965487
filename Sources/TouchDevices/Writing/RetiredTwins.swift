import TouchSystem
import TouchValues

/// Keeps twins that are no longer needed until the desktop has had time to read their last events.
///
/// The kernel discards the unread events of a device that goes, and releases its keys, which a desktop takes for a click.
final class RetiredTwins {
    private static let readingTime = Interval.milliseconds(300)

    private let timer: Timer
    private var twins: [Twin] = []

    init(on loop: EventLoop) throws(SystemError) {
        timer = try Timer(on: loop)
        timer.action = { [unowned self] in removeRead() }
    }

    func add(_ twin: Twin) {
        twins.append(twin)
        removeRead()
    }

    /// Gives the desktop time to read the twins' last frames before the daemon exits.
    func waitUntilRead() {
        while let next = twins.map(\.deadline).min(), next != .never {
            Clock.sleep(max(next - Clock.now, .zero))
            for twin in twins { twin.writeDueFrames() }
        }
        guard let end = twins.compactMap(Self.expiry).max(), end > Clock.now else { return }
        Clock.sleep(end - Clock.now)
    }

    private func removeRead() {
        let now = Clock.now
        twins.removeAll { Self.expiry(of: $0) ?? now <= now }
        timer.set(to: twins.compactMap(Self.expiry).min() ?? .never)
    }

    private static func expiry(of twin: Twin) -> Instant? {
        (twin.deadline == .never ? twin.lastWrite : twin.deadline).map { $0 + readingTime }
    }
}
