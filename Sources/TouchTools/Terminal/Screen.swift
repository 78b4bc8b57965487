import TouchSystem

/// A terminal that is drawn on whole, and given back as it was.
final class Screen {
    private let terminal: Descriptor

    init(_ terminal: Descriptor = .output) {
        self.terminal = terminal
        try? terminal.write("\u{1b}[?1049h\u{1b}[?25l\u{1b}[?7l\u{1b}[2J")
    }

    deinit { try? terminal.write("\u{1b}[2J\u{1b}[H\u{1b}[?7h\u{1b}[?25h\u{1b}[?1049l") }

    var size: (columns: Int, rows: Int) { terminal.terminalSize }

    func show(_ canvas: Canvas) {
        try? terminal.write("\u{1b}[H" + canvas.lines(inColor: terminal.usesColor).joined(separator: "\r\n"))
    }
}
