import TouchProtocol
import TouchValues

/// Takes gesture events to their handlers. A gesture under way keeps the handlers that it began with.
@MainActor
final class Router {
    private struct Recipient {
        var key: Declaration.Key
        /// The whole attachment, since its parts share state.
        var leaves: [Leaf]
        var index: Int
    }

    var declaration = Declaration([])
    /// The top left corners of the file's regions.
    private var origins: [String: Point] = [:]
    private var running: [Int64: [Recipient]] = [:]

    func take(status: Status) {
        let frames = status.regions.compactMap { region in region.frame.map { (region.name, Point($0.origin)) } }
        origins = Dictionary(frames) { first, _ in first }
    }

    /// Returns whether any handler was called.
    func route(_ event: GestureEvent) -> Bool {
        guard [.began, .changed, .ended, .cancelled].contains(event.phase) else { return false }
        let starts = event.phase == .began || GestureType(rawValue: event.kind.rawValue)?.isSingleEvent == true
        let recipients = starts ? newRecipients(of: event) : running[event.id] ?? []
        running[event.id] = event.phase == .ended || event.phase == .cancelled || recipients.isEmpty ? nil : recipients
        for recipient in recipients {
            let leaf = recipient.leaves[recipient.index]
            leaf.receive(recipient.key.isInFile ? event.moved(to: origin(of: leaf.space, for: event)) : event)
        }
        return !recipients.isEmpty
    }

    func cancelAll() {
        let recipients = running.sorted { $0.key < $1.key }.flatMap(\.value)
        running = [:]
        for recipient in recipients { recipient.leaves[recipient.index].receive(nil) }
    }

    private func newRecipients(of event: GestureEvent) -> [Recipient] {
        declaration.targets(of: event).compactMap { key, index in
            let inUse = running.values.joined().first {
                $0.key == key && $0.leaves.count == declaration.leaves[key]?.count
            }
            return (inUse?.leaves ?? declaration.leaves[key]).map { Recipient(key: key, leaves: $0, index: index) }
        }
    }

    /// The file's gesture reports in the file's space, which may not be the one that the handler wants.
    private func origin(of space: CoordinateSpace, for event: GestureEvent) -> Point? {
        switch space {
        case .global: .zero
        case .local: origins[event.region]
        case .named(let name): origins[declaration.region(ofSpace: name)]
        }
    }
}

extension GestureEvent {
    fileprivate func moved(to origin: Point?) -> GestureEvent {
        guard let origin else { return self }
        var moved = self
        moved.shift = Size(width: global.x - origin.x - location.x, height: global.y - origin.y - location.y)
        // The same space, apart from the daemon's rounding.
        return abs(moved.shift.width) < 0.02 && abs(moved.shift.height) < 0.02 ? self : moved
    }
}
