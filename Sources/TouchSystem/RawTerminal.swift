import Glibc

/// A terminal that hands over each byte at once, and does not echo it, for as long as this is kept.
package final class RawTerminal {
    private let terminal: Descriptor
    private var original = termios()

    /// It is nil unless the descriptor is a terminal, and this process is in its foreground.
    package init?(_ terminal: Descriptor) {
        self.terminal = terminal
        guard tcgetpgrp(terminal.number) == getpgrp() && tcgetattr(terminal.number, &original) == 0 else { return nil }
        var raw = original
        raw.c_lflag &= ~tcflag_t(ICANON | ECHO)
        tcsetattr(terminal.number, TCSANOW, &raw)
    }

    deinit { if original.c_cflag != 0 { tcsetattr(terminal.number, TCSAFLUSH, &original) } }
}
