import TouchProtocol
import TouchValues

/// A command, keys, a click or a level of the backlight, and the events that set them off.
package struct Binding {
    package enum Button: String, CaseIterable, Sendable {
        case left, right, middle
    }

    package enum Brightness: Equatable, Sendable {
        /// The level from before the backlight was first dimmed.
        case on
        /// 0 is off.
        case percent(Double)
    }

    /// A quantity of a gesture, and how much of it earns one run of the command.
    struct Step {
        var quantity: String
        var size: Double
    }

    enum Condition {
        case pattern(Glob)
        case word(String)
        case number(Double)

        func holds(for value: JSON) -> Bool {
            switch self {
            case .pattern(let glob): value.text.map(glob.matches) ?? false
            case .word(let word): value.text == word
            case .number(let number): value.number == number
            }
        }
    }

    package internal(set) var command: [String] = []
    /// The chords to press in turn, each as the codes of the keys that are down together.
    package internal(set) var chords: [[UInt16]] = []
    package internal(set) var click: Button?
    package internal(set) var backlight: Brightness?
    /// The file's `backlight_device`.
    package internal(set) var backlightFolder: String?
    /// The file's `desktop`.
    package internal(set) var placements: [DesktopPlacement] = []
    package internal(set) var line = 0
    /// The patterns of `when`'s `region`, as they are written.
    package internal(set) var regions: [String] = []
    /// How old a gesture may be when this acts on it.
    package internal(set) var maxAge = Message.defaultMaxAge
    var cooldown = Interval.zero
    /// What an event has to say for the binding to fire. Each field must meet one of its conditions.
    var conditions: [(field: String, anyOf: [Condition])] = []
    var step: Step?
    /// For each run of a gesture, the progress from which the next step counts.
    private var anchors: [Int64: Double] = [:]

    /// When the binding last fired, in the seconds of events.
    private var lastFiring = -Double.infinity

    package var namesSurface: Bool { conditions.contains { $0.field == "surface" } }
    package var needsUinput: Bool { !chords.isEmpty || click != nil }

    package func placement(of surface: String) -> DesktopPlacement {
        placements.first { $0.surface == surface } ?? placements.first { $0.surface == nil } ?? DesktopPlacement()
    }

    /// When an event is too old for it to act on. A step expires whatever phase has brought it.
    package func expiry(of message: Message) -> Instant {
        guard step != nil && message.mayExpire, let time = message.happenedAt else {
            return message.expiry(maxAge: maxAge)
        }
        return min(message.expiry(maxAge: maxAge), time + maxAge)
    }

    /// How many times an event sets it off.
    package mutating func firings(for event: JSON) -> Int { cooled(matches(for: event), at: event) }

    /// Applies the cooldown to what `matches` has returned.
    package mutating func cooled(_ count: Int, at event: JSON) -> Int {
        guard count > 0 && cooldown > .zero, let time = event["time"]?.number else { return count }
        guard (time - lastFiring).reaches(cooldown.seconds) else { return 0 }
        lastFiring = time
        return 1
    }

    /// How many times an event would set it off with no cooldown.
    package mutating func matches(for event: JSON) -> Int {
        let phase = event["phase"]?.string
        let isOver = phase == "ended" || phase == "cancelled"
        let id = event["id"]?.integer ?? 0
        defer { if isOver { anchors[id] = nil } }
        let matches = conditions.allSatisfy { field, anyOf in
            event[field].map { value in anyOf.contains { $0.holds(for: value) } } ?? false
        }
        // A binding that names only a region or a surface is meant for gestures, and would run twice when a scroll ends.
        let isUnasked =
            ["scrolled", "value_changed", "dim", "locked", "unlocked"].contains(event["type"]?.string)
            && !conditions.contains { $0.field == "type" }
        guard matches && !isUnasked else { return 0 }
        guard let step else {
            return phase == nil || phase == "ended" || conditions.contains { $0.field == "phase" } ? 1 : 0
        }

        let counted =
            event["translation"]?[step.quantity]?.number
            ?? event[step.quantity]?.number.map { step.quantity == "scale" ? $0 - 1 : $0 }
        guard phase != "cancelled", let amount = counted ?? event["global"]?[step.quantity]?.number else { return 0 }
        let progress = amount / step.size
        // The anchor follows a finger that goes back, so that a turn needs just one step before it counts.
        let isAbsolute = counted == nil || step.quantity == "value"
        let anchor = min(anchors[id] ?? (isAbsolute ? progress : 0), progress)
        let steps = (progress - anchor + 1e-9).rounded(.down)
        anchors[id] = anchor + steps
        return steps.whole
    }

    /// Whether this event would run it as the repeat of a held button, which must never run late.
    package func takesAsRepeat(_ event: JSON) -> Bool {
        event["repeats"]?.integer ?? 0 > 0 && (event["phase"]?.string == "changed" || step != nil)
    }

    /// Run ids start over with the daemon.
    package mutating func forgetRuns() { anchors = [:] }

    /// An event reaches a command only this way, and is never pasted into it.
    package static func environment(for event: JSON, line: [UInt8]) -> [String: String] {
        var variables = ["TOUCHD_EVENT": String(decoding: line, as: UTF8.self)]
        func add(_ node: JSON, as name: String) {
            if let text = node.text { variables[name] = text }
            for entry in node.entries ?? [] where entry.key.utf8.allSatisfy({ (97...122).contains($0) || $0 == 95 }) {
                add(entry.value, as: name + "_" + entry.key.uppercased())
            }
        }
        add(event, as: "TOUCHD")
        event["location"].map { add($0, as: "TOUCHD") }
        return variables
    }
}
