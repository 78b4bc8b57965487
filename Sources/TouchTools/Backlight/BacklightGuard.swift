import TouchProtocol
import TouchSystem
import TouchValues

/// Sets the backlight for bindings, and sees to it that a screen is never dark while its touches press things.
final class BacklightGuard {
    /// The id of the `set_idle` that a dark screen needs.
    private static let idleRequest = "dark"

    var send: (Request.Operation, _ id: String) -> Void = { _, _ in }

    private let log: Log
    /// The backlight to guard, or nil while no binding has a `backlight`.
    private var backlight: Backlight?
    /// The screen's surface, if the binding that last set the backlight names it. Otherwise it may be any.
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

    /// Carries out a binding's `backlight`, if it has one.
    func set(as binding: Binding, for message: Message, surfaces: [SurfaceSummary]) {
        guard let brightness = binding.backlight else { return }
        guard brightness == .on || binding.namesSurface || surfaces.allSatisfy({ Self.isUnused($0, at: message) })
        else {
            return
        }
        surface = binding.namesSurface ? message.fields["surface"]?.string : nil
        // A screen that has been turned down for the night must not grow brighter when it dims.
        backlight?.set(brightness, mayBrighten: message.fields["type"]?.string != Notice.Kind.dim.rawValue)
    }

    /// Turns the backlight on, so that it is not left dark when the daemon is away or this program ends.
    func turnOn() {
        isAskingForIdle = false
        backlight?.set(.on)
    }

    /// Checks that the backlight suits the surfaces' state, once the bindings have run for a message.
    func check(after message: Message, surfaces: [SurfaceSummary]) {
        if case .reply(Self.idleRequest, let refusal) = message.content {
            guard let refusal else { return isAskingForIdle = false }
            log.warning("the backlight stays on, since the surface cannot be made idle: \(refusal.message.printable)")
            return turnOn()
        }
        let awake = surfaces.filter { surface ?? $0.name == $0.name && !$0.isIdle }
        guard !awake.isEmpty && !isAskingForIdle && backlight?.isStillDark() == true else { return }
        let takesTouches = awake.contains { !$0.isLocked }
        switch message.content {
        case .notice(.wake(let name)) where surface ?? name == name,
            .notice(.unlocked(let name)) where surface ?? name == name:
            turnOn()
        case .hello where takesTouches: turnOn()
        // The reply comes just before the `idle` that it has caused.
        case .reply: break
        default:
            guard takesTouches else { return }
            isAskingForIdle = true
            send(.setIdle(true, surface: surface), Self.idleRequest)
        }
    }

    /// Whether a surface has come as far as a line about any surface's state says.
    private static func isUnused(_ surface: SurfaceSummary, at message: Message) -> Bool {
        switch message.content {
        case .notice(.idle): surface.isIdle
        case .notice(.dim): surface.activity != .awake
        case .notice(.locked): surface.isLocked || surface.isIdle
        default: true
        }
    }
}
