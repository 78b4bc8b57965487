import TouchSystem
import TouchValues

/// Reports the terminal's left mouse button as a finger, for as long as this is kept.
final class TerminalMouse {
    private let terminal: RawTerminal
    private var watch: EventLoop.Watch?
    /// The start of a report whose end has yet to come.
    private var unread: [UInt8] = []

    /// `handle` gets columns and rows counted from 0. It is nil unless standard input is a terminal.
    init?(on loop: EventLoop, _ handle: @escaping (InjectedTouch.Phase, _ column: Int, _ row: Int) -> Void) {
        guard let terminal = RawTerminal(.input) else { return nil }
        self.terminal = terminal
        watch = try? loop.watch(.input) { [unowned self] _ in read(handle) }
        try? Descriptor.output.write("\u{1b}[?1002h\u{1b}[?1006h")
    }

    deinit { try? Descriptor.output.write("\u{1b}[?1006l\u{1b}[?1002l") }

    /// Reads xterm's reports, which are `ESC [ < BUTTON ; COLUMN ; ROW`, and `M` for a press or a move or `m` for a release.
    private func read(_ handle: (InjectedTouch.Phase, Int, Int) -> Void) {
        guard (try? Descriptor.input.read(into: &unread, limit: 4096)) ?? 0 > 0 else { return watch = nil }
        while let end = unread.firstIndex(where: { $0 == UInt8(ascii: "M") || $0 == UInt8(ascii: "m") }) {
            let report = unread[..<end].split(separator: UInt8(ascii: "<")).last ?? []
            let numbers = String(decoding: report, as: UTF8.self).split(separator: ";").compactMap { UInt16($0) }
            if numbers.count == 3, let phase = [0: InjectedTouch.Phase.down, 32: .move][numbers[0]] {
                handle(unread[end] == UInt8(ascii: "m") ? .up : phase, Int(numbers[1]) - 1, Int(numbers[2]) - 1)
            }
            unread.removeFirst(end + 1)
        }
        unread = unread.suffix(32)
    }
}
