import TouchSystem
import TouchValues

/// Asks for a touch on each target.
final class Targets {
    private static let places = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9), (0.5, 0.5)]

    /// A login that hangs must not leave the daemon's panel dead.
    private static let patience = Interval.milliseconds(120_000)

    private let session: Session
    /// Whether words on standard error would spoil the picture.
    private let isSilent: Bool
    private var console: VirtualTerminal?
    private var screen: Screen?
    private var samples: [Calibration.Sample] = []

    init(on terminal: String?) throws(CommandError) {
        session = try Session()
        let other = try terminal.map { path throws(CommandError) in
            try orFail("open \(path.printable)") { () throws(SystemError) in
                try Descriptor(opening: path, to: .readAndWrite)
            }
        }
        guard other?.isTerminal != false else { throw .failure("--tty must name a terminal, such as /dev/tty1") }
        console = try other.map { terminal throws(CommandError) in
            try orFail("bring the terminal to the front") { () throws(SystemError) in
                try VirtualTerminal(showing: terminal)
            }
        }
        screen = (console?.terminal ?? [Descriptor.output, .errors].first(where: \.isInteractive)).map(Screen.init)
        isSilent = screen != nil && other == nil
    }

    func collect(from device: TouchInput) throws(CommandError) -> [Calibration.Sample] {
        defer {
            screen = nil
            console = nil
        }
        let sampler = TouchSampler(device.description)
        let timer = try orFail("start") { () throws(SystemError) in try Timer(on: session.loop) }
        let patience = device.isBorrowed ? Self.patience : .forever
        timer.action = { [session] in session.stop(.failure(.failure("no target was touched for two minutes"))) }
        timer.set(after: patience)
        let watch = try device.watch(in: session, onEnd: { [session] in session.stop(.failure(.failure($0))) }) {
            [unowned self] events in
            for raw in sampler.feed(events) {
                timer.set(after: patience)
                take(raw)
            }
        }
        defer { withExtendedLifetime(watch) {} }
        session.onSignal = { [unowned self] _ in draw() }
        ask()
        try session.run()
        guard samples.count == Self.places.count else { throw .failure("interrupted before all targets were touched") }
        return samples
    }

    private func take(_ raw: DevicePoint) {
        guard samples.count < Self.places.count else { return }
        samples.append(Calibration.Sample(raw: raw, target: target(samples.count).point))
        if samples.count == Self.places.count { session.stop() } else { ask() }
    }

    /// Where a target lies. On a terminal, that is the middle of a character cell.
    private func target(_ index: Int) -> (point: UnitPoint, column: Int, row: Int) {
        let (x, y) = Self.places[index]
        guard let (columns, rows) = screen?.size else { return (UnitPoint(x: x, y: y), 0, 0) }
        let (column, row) = (Int(x * Double(columns)), Int(y * Double(rows)))
        return (
            UnitPoint(x: (Double(column) + 0.5) / Double(columns), y: (Double(row) + 0.5) / Double(rows)), column, row
        )
    }

    private func ask() {
        draw()
        guard !isSilent else { return }
        let point = target(samples.count).point
        Console.say(
            "Touch target \(samples.count + 1) of \(Self.places.count): \((point.x * 100).brief)% across, \((point.y * 100).brief)% down"
        )
    }

    private func draw() {
        guard let screen, samples.count < Self.places.count else { return }
        var canvas = Canvas(columns: screen.size.columns, rows: screen.size.rows)
        let middle = canvas.columns / 2
        canvas.write(
            "Touch the middle of the target (\(samples.count + 1) of \(Self.places.count))", centeredOn: middle,
            row: canvas.rows / 3, .bold)
        canvas.write(
            "This terminal must fill the panel. Ctrl-C gives up.", centeredOn: middle, row: canvas.rows * 2 / 3, .faint)
        for done in samples.indices.map(target) { canvas.write("┼", column: done.column, row: done.row, .green) }
        // Only characters that the Linux console's font has.
        let (_, column, row) = target(samples.count)
        for (offset, line) in ["┌─ │ ─┐", "───┼───", "└─ │ ─┘"].enumerated() {
            canvas.write(line, centeredOn: column, row: row - 1 + offset, .yellow)
        }
        screen.show(canvas)
    }
}
