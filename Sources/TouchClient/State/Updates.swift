/// What a surface has yet to do because something has changed. All changes of one turn make one update.
@MainActor
final class Updates {
    /// The steps of an update, in order.
    enum Step {
        /// The content is evaluated.
        case evaluation
        /// The daemon is told the offsets and values that bindings have.
        case positions
        case drawing
    }

    /// The surface whose update is running, and to which the state that is used now is reported.
    private(set) static var current: Updates?

    /// Does what is due. It is called in a later turn than the change.
    var perform: () -> Void = {}

    private var due: Set<Step> = []
    private var step: Step?
    private var evaluationCount = 0
    private var isScheduled = false
    private var models: [Step: ModelWatcher] = [:]

    var evaluationUnderWay: Int? { step == .evaluation ? evaluationCount : nil }

    func isDue(_ step: Step) -> Bool { due.contains(step) || models[step]?.hasChanged == true }

    /// Makes steps due. A change that the drawing itself makes does not ask for another.
    func request(_ steps: Step...) {
        due.formUnion(steps.filter { $0 != .drawing || step != .drawing })
        guard !isScheduled else { return }
        isScheduled = true
        Task { [weak self] in
            self?.isScheduled = false
            self?.perform()
        }
    }

    /// Takes a change of state, which this evaluation was the last to read.
    func noteChange(readIn evaluation: Int?) {
        guard step != .evaluation else { return }
        if evaluation == evaluationCount { request(.evaluation) }
        request(.positions, .drawing)
    }

    /// Takes one step, and notes the state and the models that it uses.
    func take<Result>(_ next: Step, _ work: () -> Result) -> Result {
        let outer = (Self.current, step)
        defer { (Self.current, step) = outer }
        let isForModel = models[next]?.hasChanged == true
        due.remove(next)
        if isForModel { due.insert(.drawing) }
        if next == .evaluation { evaluationCount += 1 }
        Self.current = self
        step = next
        guard next != .drawing else { return work() }
        let watcher = models[next] ?? ModelWatcher { [weak self] in self?.perform() }
        models[next] = watcher
        return watcher.watch(work)
    }
}
