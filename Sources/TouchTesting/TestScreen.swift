import TouchClient
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchValues

/// Runs a program's regions on finger scripts, with the daemon's own recognizers, in process and on virtual time.
///
///     let screen = try TestScreen(width: 800, height: 480) { counter.body }
///     try screen.tap("plus")
///     #expect(counter.count == 1)
///
/// Handlers, `onEvent` and `onUpdate` have run by the time that a call returns.
@MainActor
public final class TestScreen {
    /// The surface that the content runs on. Requests that are made through it reach this screen.
    public let surface: TouchSurface

    private let setup: (configuration: Configuration, surface: Int)
    private var daemon: LocalDaemon
    private var fingers: [Int: Point] = [:]

    /// Runs `content` beside a region file, given as its text. Scripts are in points, so its calibration and filters do not apply.
    public init(
        regionFile: String, surface: TouchSurface = TouchSurface(),
        @RegionBuilder _ content: @escaping @MainActor () -> [TouchClient.Region]
    ) throws(TestScreenError) {
        self.surface = surface
        setup = try Configuration.forTesting(regionFile, surface: surface.session.surface)
        daemon = LocalDaemon(setup.configuration, surface: setup.surface, at: .zero)
        surface.session.run(content)
        surface.session.onOwnUpdate = { [weak self] in try? self?.deliver() }
        try connect()
    }

    /// Runs `content` on a surface of this many points, of which there are 160 to the inch.
    public convenience init(
        width: Double, height: Double, surface: TouchSurface = TouchSurface(),
        @RegionBuilder _ content: @escaping @MainActor () -> [TouchClient.Region]
    ) throws(TestScreenError) {
        let name = JSON(surface.session.surface ?? "main").encoded
        try self.init(regionFile: "surfaces: [{name: \(name), size: [\(width), \(height)]}]", surface: surface, content)
    }

    /// Plays steps. Fingers stay down from one call to the next.
    public func play(_ steps: [FingerStep]) throws(TestScreenError) {
        try deliver()
        for step in steps { try perform(step) }
        try wait(0)
    }

    /// Taps a place for 50 ms. A tap that waits for a double tap needs `wait` after it.
    public func tap(x: Double, y: Double) throws(TestScreenError) {
        try play([.down(x: x, y: y), .wait(seconds: 0.05), .up(), .wait(seconds: 0.05)])
    }

    /// Taps the region with this name, or the button with this title. It throws if no finger could reach that.
    public func tap(_ label: String) throws(TestScreenError) {
        let name = try name(of: label)
        let point: SurfacePoint
        do { point = try daemon.landingPoint(on: name) } catch {
            throw TestScreenError("\(label.quoted) cannot be tapped: \(error.message)")
        }
        try tap(x: point.x, y: point.y)
    }

    /// Drags a finger in a straight line. It rests before it lifts, so nothing coasts.
    public func drag(from start: Point, to end: Point, seconds: Double = 0.2) throws(TestScreenError) {
        try play([.down(x: start.x, y: start.y), .glide(to: [0: end], seconds: seconds), .wait(seconds: 0.1), .up()])
    }

    /// Lets up to a day of virtual time pass.
    public func wait(_ seconds: Double) throws(TestScreenError) {
        let end = try daemon.now + Self.interval(seconds)
        do { try daemon.endFrame() } catch { throw TestScreenError(error.message) }
        try deliver()
        while daemon.now < end {
            daemon.advance(toward: end)
            try deliver()
        }
    }

    /// Where the region with this name, or the button with this title, lies now, after any scrolling.
    public func frame(of label: String) throws(TestScreenError) -> Frame {
        guard let frame = daemon.frame(of: try name(of: label)) else {
            throw TestScreenError("no region is called \(label.quoted)")
        }
        return Frame(x: frame.min.x, y: frame.min.y, width: frame.size.width, height: frame.size.height)
    }

    /// Kills the daemon and starts another, which knows nothing of the first. Fingers that were down are gone.
    public func restartDaemon() throws(TestScreenError) {
        surface.session.close()
        surface.onEvent(.disconnected)
        daemon = LocalDaemon(setup.configuration, surface: setup.surface, at: daemon.now)
        fingers = [:]
        try connect()
    }

    private func name(of label: String) throws(TestScreenError) -> String {
        try deliver()
        let names = surface.session.regions(called: label)
        guard names.count < 2 else { throw TestScreenError("\(names.count) regions are called \(label.quoted)") }
        guard daemon.frame(of: names.first ?? label) != nil else {
            throw TestScreenError("no region is called \(label.quoted)")
        }
        return names.first ?? label
    }

    private func connect() throws(TestScreenError) {
        surface.session.open(sendingTo: daemon.receive)
        try deliver()
    }

    private func deliver() throws(TestScreenError) {
        // Handlers that answer each of their own requests with another would never let time pass.
        for _ in 0..<1000 {
            var messages = daemon.takeLines().compactMap(Message.init)
            if messages.isEmpty {
                surface.session.performUpdate()
                messages = daemon.takeLines().compactMap(Message.init)
            }
            if messages.isEmpty { return }
            for message in messages {
                if let refusal = surface.session.take(message) { throw TestScreenError(refusal.message) }
            }
        }
        throw TestScreenError("the content has changed 1000 times with no time passing")
    }

    private func perform(_ step: FingerStep) throws(TestScreenError) {
        switch step {
        case .down(let x, let y, let finger, let kind):
            try touch(.down, finger, at: Point(x: x, y: y), with: kind == .pen ? .pen : .finger)
        case .move(let x, let y, let finger): try touch(.move, finger, at: Point(x: x, y: y))
        case .up(let finger): try touch(.up, finger, at: nil)
        case .wait(let seconds): try wait(seconds)
        case .unplug:
            try wait(0)
            daemon.cancelTouches()
            fingers = [:]
        case .glide(let targets, let seconds):
            let (starts, count) = (fingers, max((try Self.interval(seconds).seconds * 100).whole, 1))
            for index in 1...count {
                try wait(seconds / Double(count))
                let share = Double(index) / Double(count)
                for (finger, end) in targets.sorted(by: { $0.key < $1.key }) {
                    let start = starts[finger] ?? end
                    let (x, y) = (start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
                    try perform(.move(x: x, y: y, finger: finger))
                }
            }
        }
    }

    private func touch(_ phase: InjectedTouch.Phase, _ finger: Int, at point: Point?, with tool: Tool = .finger)
        throws(TestScreenError)
    {
        guard InjectedTouch.fingers.contains(finger) else {
            throw TestScreenError("finger \(finger) is not from 0 to 63")
        }
        guard (fingers[finger] == nil) == (phase == .down) else {
            throw TestScreenError("finger \(finger) is \(phase == .down ? "already" : "not") down")
        }
        if let point, !(abs(point.x) <= 1e6 && abs(point.y) <= 1e6) {
            throw TestScreenError("a finger cannot be at \(point.x), \(point.y)")
        }
        fingers[finger] = point
        daemon.touches.append(
            InjectedTouch(phase, at: point.map { SurfacePoint(x: $0.x, y: $0.y) }, finger: finger, tool: tool))
    }

    private static func interval(_ seconds: Double) throws(TestScreenError) -> Interval {
        guard (0...86_400).contains(seconds) else { throw TestScreenError("\(seconds) s is not from 0 to a day") }
        return Interval(seconds: seconds)
    }
}
