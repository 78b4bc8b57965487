import TouchProtocol
import TouchValues

/// An update: the content is evaluated and declared, positions are sent, and the program is asked to draw.
extension Session {
    /// Takes the steps that are due. While the daemon has yet to say where the regions lie, they wait.
    package func performUpdate() {
        guard content != nil && openQuestions == 0 else { return }
        if updates.isDue(.evaluation) { evaluate() }
        if updates.isDue(.positions) { sendPositions() }
        if updates.isDue(.drawing) && openQuestions == 0 { draw() }
    }

    /// Evaluates the content until `onAppear` and `onChange` have nothing more to do, and declares it.
    func evaluate() {
        guard let content, updates.evaluationUnderWay == nil else { return }
        for round in 1... {
            let result = updates.take(.evaluation) { evaluator.evaluate(content()) }
            regions = result.regions
            guard !result.actions.isEmpty else { break }
            guard round < 100 else {
                report(
                    "onAppear or onChange has changed the content 100 times in one update, and is not called again in it"
                )
                break
            }
            for action in result.actions { action() }
        }
        declare()
    }

    /// Tells the daemon of the regions that have changed.
    func declare(refusals: Declaration.Refusals? = nil) {
        let earlier = router.declaration
        let declaration = Declaration(regions, density: density, refusals: refusals ?? earlier.refusals)
        router.declaration = declaration
        for problem in declaration.problems.subtracting(earlier.problems).sorted() { report(problem) }
        guard isConnected else { return }
        let changes = declared.changes(from: earlier, to: declaration)
        for (parent, regions) in changes {
            send(.setRegions(regions, surface: heir ?? surface, parent: parent), id: "regions")
        }
        let hasMoved = sendPositions()
        let hasNewHandler = declaration.frameHandlers.keys.contains { earlier.frameHandlers[$0] == nil }
        let hasNewBinding = declaration.values.keys.contains { earlier.values[$0] == nil }
        if (!changes.isEmpty || hasNewHandler || hasNewBinding) && !hasMoved { askForLayout() }
    }

    /// Tells the daemon the offsets and values that the program has set, and asks where that puts things. Returns whether there were any.
    @discardableResult func sendPositions() -> Bool {
        let (moved, changed) = updates.take(.positions) {
            isConnected
                ? (offsets.changes(in: router.declaration.scrolls), values.changes(in: router.declaration.values))
                : ([], [])
        }
        func id(for region: String) -> String? { router.declaration.entries[region] == nil ? nil : "own position" }
        for (region, offset, isAnimated) in moved {
            let point = SurfacePoint(x: offset.x.clamped, y: offset.y.clamped)
            send(.setScroll(region: region, offset: point, isAnimated: isAnimated), id: id(for: region))
        }
        for (region, value) in changed { send(.setValue(region: region, value: value), id: id(for: region)) }
        guard !moved.isEmpty || !changed.isEmpty else { return false }
        askForLayout()
        return true
    }

    func draw() { updates.take(.drawing, onUpdate) }
}

extension Double {
    /// An offset that JSON can hold. Infinity scrolls to the end, and NaN to the start.
    fileprivate var clamped: Double { self > 0 ? Swift.min(self, 1e9) : 0 }
}
