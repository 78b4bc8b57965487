import TouchProtocol

/// A knob: a round region that turns as the finger goes round its centre.
public struct Dial: Component {
    /// A region with the daemon's `dial`.
    public let body: Region

    /// Makes a dial. A cancellation leaves the angle where it was last set.
    ///
    /// - Parameters:
    ///   - angle: Each turn is added to it, clockwise, so a binding may keep it within limits.
    ///   - step: The angle then changes only by whole steps.
    ///   - onEditingChanged: Gets true before the first turn, and false after the last.
    public init(
        angle: Binding<Angle>, step: Angle? = nil, onEditingChanged: @escaping @MainActor (Bool) -> Void = { _ in }
    ) {
        body = Region().contentShape(.circle).attaching { context in
            var turned = 0.0
            let leaf = Leaf(.dial, ["step": JSON(number: step?.degrees)], context.priority) { event in
                if event.startsRun { onEditingChanged(true) }
                let before = event.startsRun ? 0 : turned
                turned = step.map { $0.degrees * Double(event.steps ?? 0) } ?? event.angle?.degrees ?? 0
                if !event.endsRun && turned != before { angle.wrappedValue.degrees += turned - before }
                if event.endsRun { onEditingChanged(false) }
            }
            return [leaf]
        }
    }
}
