import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

/// Sets the backlight for bindings, and sees to it that a screen is never dark while its touches press things.
final class BacklightGuard {
    /// The id of the `set_idle` that a dark screen needs.
    private static let idleRequest = "dark"

    var send: (Request.Operation, _ id: String) -> Void = { _, _ in }

    private let log: Log
    /// Nil while no binding has a `backlight`.
    private var backlight: Backlight?
    /// The surface of the event that last set the backlight.
    private var surface: String?
    private var isAskingForIdle = false

    init(log: Log) { self.log = log }

    /// Returns whether the backlight has been given up or taken over, and so has to be set afresh.
    func prepare(for bindings: [Binding]) -> Bool {
        let users = bindings.filter { $0.backlight != nil }
        let isChange = users.isEmpty != (backlight == nil) || users.first?.backlightFolder != backlight?.folder
        if isChange {
            turnOn()
            backlight = users.first.map { Backlight(folder: $0.backlightFolder, log: log) }
        }
        backlight?.percentages = users.compactMap {
            if case .percent(let percent) = $0.backlight { percent } else { nil }
        }
        return isChange
    }

    func set(_ brightness: Binding.Brightness, for message: Message) {
        surface = message.fields["surface"]?.string
        // A screen that has been turned down for the night must not grow brighter when it dims.
        backlight?.set(brightness, mayBrighten: message.fields["type"]?.string != Notice.Kind.dim.rawValue)
    }

    /// For when the daemon is away, or this program ends.
    func turnOn() {
        isAskingForIdle = false
        backlight?.set(.on)
    }

    /// To be called once the bindings have run for a message.
    func check(after message: Message, surfaces: [SurfaceSummary]) {
        if case .reply(Self.idleRequest, let refusal) = message.content {
            guard let refusal else { return isAskingForIdle = false }
            log.warning("the backlight stays on, since the surface cannot be made idle: \(refusal.message.printable)")
            return turnOn()
        }
        guard backlight?.isDark == true && !isAskingForIdle,
            let state = surfaces.first(where: { surface ?? $0.name == $0.name }), !state.isIdle
        else { return }
        switch message.content {
        case .notice(.wake(state.name)), .notice(.unlocked(state.name)): turnOn()
        case .hello where !state.isLocked: turnOn()
        // The reply comes just before the `idle` that it has caused.
        case .reply: break
        default:
            guard !state.isLocked else { return }
            isAskingForIdle = true
            send(.setIdle(true, surface: surface), Self.idleRequest)
        }
    }
}
