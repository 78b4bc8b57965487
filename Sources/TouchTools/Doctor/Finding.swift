import TouchProtocol
import TouchValues

/// One line of what `doctor` says.
struct Finding {
    enum Level: String {
        case ok, warning, error
    }

    let level: Level
    let topic: String
    let message: String
    let fix: String?

    var json: JSON {
        ["level": JSON(level.rawValue), "topic": JSON(topic), "message": JSON(message), "fix": JSON(fix)]
    }

    var text: String {
        let mark = Console.tint(level.rawValue.column(8), level == .ok ? .green : level == .warning ? .yellow : .red)
        return "\(mark) \(topic.column(9)) \(message)\n" + (fix.map { "\("".column(18)) fix: \($0)\n" } ?? "")
    }
}
