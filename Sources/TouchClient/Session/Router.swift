import TouchProtocol
import TouchValues

/// Takes gesture events to their handlers. A gesture under way keeps the handlers that it began with.
@MainActor
final class Router {
    private typealias Target = (key: Declaration.Key, leaf: Int)

    var declaration = Declaration() {
        didSet {
            stopWaiting { declaration.leaves[$0]?.count != $1.count }
            toldFrames = toldFrames.filter { declaration.frameHandlers[$0.key] != nil }
        }
    }

    /// The regions as the daemon has placed them.
    var picture = Picture()

    /// The frame that each region's handlers have last been given.
    private var toldFrames: [RegionKey: Frame] = [:]
    private var running: [Int64: (latest: GestureEvent, targets: [Target])] = [:]
    /// The attachments that are under way. Each is kept whole, since its leaves share state.
    private var inUse: [Declaration.Key: [Leaf]] = [:]

    /// Tells handlers the frames that are new to them. Returns whether any was called.
    func announceFrames() -> Bool {
        var hasCalled = false
        for (key, handlers) in declaration.frameHandlers.sorted(by: { $0.key.name < $1.key.name }) {
            guard let frame = picture.frame(of: key), toldFrames.updateValue(frame, forKey: key) != frame else {
                continue
            }
            for handler in handlers { handler(frame) }
            hasCalled = true
        }
        return hasCalled
    }

    /// Returns whether any handler may have been called.
    func route(_ event: GestureEvent) -> Bool {
        guard [.began, .changed, .ended, .cancelled].contains(event.phase) else { return false }
        var event = event
        event.startsRun = running[event.id] == nil && (event.phase == .began || event.kind.hasOnlyAnEnd)
        let targets = event.startsRun ? claimTargets(of: event) : running[event.id]?.targets ?? []
        running[event.id] = event.endsRun || targets.isEmpty ? nil : (latest: event, targets: targets)
        var hasCalled = false
        for (key, index) in targets {
            guard let leaf = inUse[key]?[index], !(leaf.isHelper && event.phase == .changed) else { continue }
            leaf.receive(key.region.isInFile ? adapted(event, to: leaf) : event)
            hasCalled = true
        }
        if event.endsRun { release(targets.map(\.key)) }
        return hasCalled
    }

    func cancelAll() {
        for (_, run) in running.sorted(by: { $0.key < $1.key }) { _ = route(run.latest.interrupted) }
        stopWaiting { _, _ in true }
    }

    private func claimTargets(of event: GestureEvent) -> [Target] {
        declaration.targets(of: event).filter { key, index in
            let leaves = inUse[key] ?? declaration.leaves[key] ?? []
            inUse[key] = leaves
            return leaves.indices.contains(index) && leaves[index].kind == event.kind
        }
    }

    private func release(_ keys: [Declaration.Key]) {
        for key in keys where !running.values.contains(where: { $0.targets.contains { $0.key == key } }) {
            if inUse[key]?.contains(where: { $0.isWaiting() }) == false { inUse[key] = nil }
        }
    }

    private func stopWaiting(where isGone: (Declaration.Key, [Leaf]) -> Bool) {
        for (key, leaves) in inUse where isGone(key, leaves) {
            for leaf in leaves { leaf.stopWaiting() }
            release([key])
        }
    }

    /// The file's gesture may report in another space than the handler wants, or swipe in another direction.
    private func adapted(_ event: GestureEvent, to leaf: Leaf) -> GestureEvent {
        if event.phase == .ended && !leaf.accepts(event) { return event.cancelled(because: "moved") }
        let origin: Point? =
            switch leaf.space {
            case .global: .zero
            case .named(let name): picture.frame(of: RegionKey(name: name, isInFile: true))?.origin
            // A frame's own origin leaves out how far the region has scrolled.
            case .local:
                picture.frame(of: Declaration.region(of: event)).map {
                    Point(
                        x: event.global.x - event.unit.x * $0.size.width,
                        y: event.global.y - event.unit.y * $0.size.height)
                }
            }
        return origin.map(event.moved) ?? event
    }
}
