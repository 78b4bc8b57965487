import TouchProtocol

/// A knob: a round region that turns as the finger goes round its centre.
public struct Dial: Component, BuiltInComponent {
    /// A region with the daemon's `dial`.
    public let body: Region

    /// Makes a dial. A cancellation leaves the angle where it was last set.
    ///
    /// - Parameters:
    ///   - angle: Each turn is added to it, clockwise, so a binding may keep it within limits.
    ///   - step: The angle then changes only by whole steps.
    ///   - onEditingChanged: Gets true before the first turn, and false after the last.
    public init(
        angle: Binding<Angle>, step: Angle? = nil, onEditingChanged: @escaping (Bool) -> Void = { _ in }
    ) {
        body = Region().contentShape(.circle).attaching { context in
            var turned = 0.0
            let leaf = Leaf(.dial, ["step": JSON(number: step?.degrees), "range": "none"], context.priority) { event in
                if event.startsRun { onEditingChanged(true) }
                let before = event.startsRun ? 0 : turned
                turned = step.map { $0.degrees * Double(event.steps ?? 0) } ?? event.angle?.degrees ?? 0
                if !event.endsRun && turned != before { angle.wrappedValue.degrees += turned - before }
                if event.endsRun { onEditingChanged(false) }
            }
            return [leaf]
        }
    }

    /// Makes a dial that has a value, which stops at either end. A cancellation gives back the value from before the touch.
    ///
    /// - Parameters:
    ///   - value: Changed by each turn from where it was.
    ///   - bounds: The values at the two ends.
    ///   - step: Values are rounded to this, from the lower bound.
    ///   - sweep: The turn that covers the bounds, by default 270 degrees.
    ///   - onEditingChanged: Gets true before the first value is set, and false after the last.
    public init<Value: BinaryFloatingPoint>(
        value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil, sweep: Angle? = nil,
        onEditingChanged: @escaping (Bool) -> Void = { _ in }
    ) {
        body = Region().contentShape(.circle)
            .controlling(
                value, in: bounds, step: step, by: .dial, ["sweep": JSON(number: sweep?.degrees)], onEditingChanged)
    }
}
