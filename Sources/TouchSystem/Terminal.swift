import CLinux
import Glibc
import TouchValues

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

extension Character {
    /// How many columns of a terminal it takes.
    package var columns: Int {
        guard !isASCII, let first = unicodeScalars.first else { return 1 }
        return max(Int(CLocale.withUTF8 { touchd_character_width(Int32(first.value)) }), 1)
    }
}
