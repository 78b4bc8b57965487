/// A terminal's colours and weights, as their SGR codes.
enum Ink: Int, Sendable {
    case plain = 0
    case bold = 1
    case faint = 2
    case red = 31
    case green, yellow, blue, magenta, cyan

    func apply(to text: String, if usesColor: Bool) -> String {
        usesColor && self != .plain ? "\u{1b}[\(rawValue)m\(text)\u{1b}[0m" : text
    }
}
