import CLinux
import Glibc
import TouchValues

/// A terminal that is on the screen for as long as this object lasts, even if a desktop was in front of it.
package final class VirtualTerminal {
    private static let patience = Interval.milliseconds(5000)

    /// The one that was asked for, or a free one if a desktop runs on that.
    package let terminal: Descriptor
    /// When this is closed, another process brings back what was in front. So even `kill -9` cannot leave it hidden.
    private var restorer: Descriptor?

    /// A terminal that is none of the screen's consoles is left as it is.
    package init(showing wanted: Descriptor) throws(SystemError) {
        let (own, front) = (touchd_console_number(wanted.number), touchd_console_in_front(wanted.number))
        guard own > 0 && front > 0 else {
            terminal = wanted
            return
        }
        let isTaken = touchd_console_shows_graphics(wanted.number) != 0
        let number = isTaken ? try systemCall { touchd_free_console(wanted.number) } : own
        let terminal = isTaken ? try Descriptor(opening: "/dev/tty\(number)", to: .readAndWrite) : wanted
        self.terminal = terminal
        guard number != front else { return }
        restorer = Descriptor(try systemCall { touchd_show_console_later(terminal.number, front) })
        try systemCall { touchd_show_console(terminal.number, number) }
        // A desktop has to agree to the switch, and one that hangs never does.
        let end = Clock.now + Self.patience
        while touchd_console_in_front(terminal.number) != number {
            guard Clock.now < end else { throw SystemError(ETIMEDOUT) }
            Clock.sleep(.milliseconds(20))
        }
    }
}
