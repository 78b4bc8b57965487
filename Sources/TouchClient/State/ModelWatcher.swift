import Observation
import Synchronization

/// Notices a change of any `@Observable` model that some work has read, on whichever thread it is made.
final class ModelWatcher: Observable, Sendable {
    private let onChange: @MainActor () -> Void
    private let registrar = ObservationRegistrar()
    /// The number of the latest `watch`, and whether a model has changed since.
    private let state = Mutex((round: 0, hasChanged: false))

    /// `onChange` is called in a later turn of the main actor.
    init(onChange: @escaping @MainActor () -> Void) { self.onChange = onChange }

    var hasChanged: Bool { state.withLock { $0.hasChanged } }

    /// Watches what `work` reads, in place of what the last one did.
    func watch<Result>(_ work: () -> Result) -> Result {
        let round = state.withLock { state in
            state = (state.round + 1, false)
            return state.round
        }
        // Observation lets go of a watch only at a change, so each one also watches a property that this changes.
        registrar.withMutation(of: self, keyPath: \.hasChanged) {}
        return withObservationTracking {
            registrar.access(self, keyPath: \.hasChanged)
            return work()
        } onChange: { [weak self] in
            self?.noteChange(in: round)
        }
    }

    private func noteChange(in round: Int) {
        let isCurrent = state.withLock { state in
            if state.round == round { state.hasChanged = true }
            return state.round == round
        }
        if isCurrent { Task { @MainActor [onChange] in onChange() } }
    }
}
