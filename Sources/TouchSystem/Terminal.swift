import CLinux
import Glibc

/// A descriptor as a terminal.
extension Descriptor {
    package var isInteractive: Bool { isTerminal && ThisProcess.variable("TERM") != "dumb" }
    package var usesColor: Bool { isInteractive && ThisProcess.variable("NO_COLOR") == nil }

    package var terminalSize: (columns: Int, rows: Int) {
        var size = winsize()
        guard touchd_window_size(number, &size) == 0 && size.ws_col > 0 && size.ws_row > 0 else { return (80, 24) }
        return (Int(size.ws_col), Int(size.ws_row))
    }
}
