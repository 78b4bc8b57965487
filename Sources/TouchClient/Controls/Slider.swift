import TouchProtocol

/// A region that sets a value by where the finger is along it.
public struct Slider: Component {
    /// A region with the daemon's `slider`.
    public let body: Region

    /// Makes a slider. A cancellation leaves the value where it was last set.
    ///
    /// - Parameters:
    ///   - value: Set on landing, and whenever the finger gives another value.
    ///   - bounds: The values at the left or bottom edge, and at the other.
    ///   - step: Values are rounded to this, from the lower bound.
    ///   - axis: The direction in which it slides.
    ///   - minimumDistance: For a slider in a list: how far the finger has to move along `axis` before it begins.
    ///   - onEditingChanged: Gets true before the first value is set, and false after the last.
    public init<Value: BinaryFloatingPoint>(
        value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil, axis: Axis = .horizontal,
        minimumDistance: (any Distance)? = nil, onEditingChanged: @escaping @MainActor (Bool) -> Void = { _ in }
    ) {
        let options: JSON = [
            "range": [JSON(number: Double(bounds.lowerBound)), JSON(number: Double(bounds.upperBound))],
            "step": JSON(number: step.map { Double($0) }), "axis": JSON(axis.rawValue),
            "min_distance": JSON(distance: minimumDistance),
        ]
        body = Region().attaching { context in
            let leaf = Leaf(.slider, options, context.priority) { event in
                if event.startsRun { onEditingChanged(true) }
                if event.phase != .ended, let new = event.value { value.wrappedValue = Value(new) }
                if event.endsRun { onEditingChanged(false) }
            }
            return [leaf]
        }
    }
}
