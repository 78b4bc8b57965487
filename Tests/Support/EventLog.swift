import TouchCore
import TouchProtocol
import TouchValues

/// Keeps every event, and notes where the stream breaks one of its promises.
package final class EventLog: EventOutput {
    package struct Entry {
        package let label: GestureLabel
        package let event: GestureEvent
    }

    package private(set) var entries: [Entry] = []
    /// Gesture events and notices, a short line each.
    package private(set) var lines: [String] = []
    /// How many lines there were at each call of `deliver()`.
    package private(set) var deliveries: [Int] = []
    package private(set) var violations: [String] = []
    package private(set) var running: Set<Int64> = []

    private var finished: Set<Int64> = []
    private var lastID: Int64 = 0
    private var latest: [String: Instant] = [:]
    private let keepsLines: Bool

    package init(keepingLines: Bool = true) { keepsLines = keepingLines }

    package func deliver() { deliveries.append(lines.count) }

    package func nextID() -> Int64 {
        lastID += 1
        return lastID
    }

    package func send(_ event: GestureEvent, from label: GestureLabel) {
        func require(_ condition: Bool, _ promise: String) {
            if !condition { violations.append("\(promise): \(Self.line(event, label))") }
        }
        require(event.time >= latest[label.device] ?? .zero, "time runs back")
        require(
            event.startsRun(of: label) != running.contains(event.id) && !finished.contains(event.id),
            "phase out of order")
        require((event.phase == .cancelled) == (event.reason != nil), "reason is misplaced")
        require(event.fingers >= 1 || label.type == .scroll, "no fingers")
        require(Self.numbers(in: event).allSatisfy(\.isFinite), "a number is not finite")
        latest[label.device] = event.time
        running.insert(event.id)
        if event.endsRun { finished.insert(running.remove(event.id) ?? 0) }
        if event.phase != .changed {
            var json = ByteBuffer()
            json.append(event, from: label, at: event.time)
            require((try? JSONParser.parse(Array(json.text.utf8)))?["region"]?.string == label.region, "not valid JSON")
        }
        guard keepsLines else { return }
        entries.append(Entry(label: label, event: event))
        lines.append(Self.line(event, label))
    }

    package func send(_ notice: Notice, at time: Instant) {
        if keepsLines, case .scrolled(let scroll) = notice {
            lines.append(
                "\((time.seconds * 1000).brief) scrolled \(scroll.region) \(scroll.offset.x.brief),\(scroll.offset.y.brief)"
            )
        } else if keepsLines, case .valueChanged(let change) = notice {
            lines.append("\((time.seconds * 1000).brief) value_changed \(change.region) \(change.value.brief)")
        } else if keepsLines && notice.kind != .deviceAdded && notice.kind != .deviceRemoved {
            lines.append("\((time.seconds * 1000).brief) \(notice.kind.rawValue)")
        }
    }

    /// Such as `60 box tap ended 50,50`: milliseconds, region, gesture, phase, location, and what else there is to say.
    private static func line(_ event: GestureEvent, _ label: GestureLabel) -> String {
        func pair(_ vector: Vector) -> String { "\(vector.x.brief),\(vector.y.brief)" }
        var words = [
            (event.time.seconds * 1000).brief, label.region, label.gesture, event.phase.rawValue, pair(event.location),
        ]
        if event.fingers != 1 { words.append("fingers=\(event.fingers)") }
        switch event.details {
        case .touch(let isInside, let tool, let pressure):
            words +=
                (isInside ? [] : ["outside"]) + (tool == .pen ? ["pen"] : [])
                + (pressure.map { ["pressure=\($0.brief)"] } ?? [])
        case .tap(let count): words += count > 1 ? ["count=\(count)"] : []
        case .longPress: break
        case .drag(_, let translation, _, _): words.append("by=\(pair(translation))")
        case .swipe(let direction, _, _, _): words.append(direction.rawValue)
        case .pinch(let scale, _): words.append("scale=\(scale.brief)")
        case .rotate(let angle, _): words.append("angle=\(angle.brief)")
        case .press(let isInside, let repeats):
            words += (isInside ? [] : ["outside"]) + (repeats > 0 ? ["repeats=\(repeats)"] : [])
        case .slider(let value): words.append("value=\(value.brief)")
        case .dial(let angle, _, let steps, let value):
            words += ["angle=\(angle.brief)", steps.map { "steps=\($0)" }, value.map { "value=\($0.brief)" }].compactMap
            { $0 }
        case .scroll(let offset, _): words.append("offset=\(pair(offset))")
        }
        return (words + (event.reason.map { ["(\($0.rawValue))"] } ?? [])).joined(separator: " ")
    }

    private static func numbers(in event: GestureEvent) -> [Double] {
        var vectors = [event.location, event.global - .zero]
        switch event.details {
        case .touch(_, _, let pressure): vectors.append(Vector(x: pressure ?? 0, y: 0))
        case .tap, .longPress, .press: break
        case .slider(let value): vectors.append(Vector(x: value, y: 0))
        case .scroll(let offset, let velocity): vectors += [offset, velocity]
        case .drag(let start, let translation, let velocity, let end): vectors += [start, translation, velocity, end]
        case .swipe(_, let start, let translation, let velocity): vectors += [start, translation, velocity]
        case .pinch(let value, let rate), .rotate(let value, let rate), .dial(let value, let rate, _, _):
            vectors.append(Vector(x: value, y: rate))
        }
        return vectors.flatMap { [$0.x, $0.y] } + [event.unit.x, event.unit.y]
    }
}
