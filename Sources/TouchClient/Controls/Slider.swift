import TouchProtocol

/// A region that sets a value by where the finger is along it.
public struct Slider: Component, BuiltInComponent {
    /// A region with the daemon's `slider`.
    public let body: Region

    /// Makes a slider. A cancellation gives back the value from before the touch.
    ///
    /// - Parameters:
    ///   - value: Set whenever the finger gives another value. Setting it moves the thumb.
    ///   - bounds: The values at the left or bottom edge, and at the other.
    ///   - step: Values are rounded to this, from the lower bound.
    ///   - axis: The direction in which it slides.
    ///   - thumb: The length of its thumb, which a finger moves from where it is.
    ///   - minimumDistance: How far the finger has to move along `axis` before it begins.
    ///   - onEditingChanged: Gets true before the first value is set, and false after the last.
    public init<Value: BinaryFloatingPoint>(
        value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil, axis: Axis = .horizontal,
        thumb: (any Distance)? = nil, minimumDistance: (any Distance)? = nil,
        onEditingChanged: @escaping (Bool) -> Void = { _ in }
    ) {
        let options: JSON = [
            "axis": JSON(axis.rawValue), "thumb": JSON(distance: thumb),
            "min_distance": JSON(distance: minimumDistance),
        ]
        body = Region().controlling(value, in: bounds, step: step, by: .slider, options, onEditingChanged)
    }
}

extension Component {
    /// Binds the value of a region of the file that has a slider, or a dial with a range.
    public func value(_ value: Binding<some BinaryFloatingPoint>) -> Region { changing { $0.value = value.asDouble } }

    /// Gives it a gesture that changes a value.
    func controlling<Value: BinaryFloatingPoint>(
        _ value: Binding<Value>, in bounds: ClosedRange<Value>, step: Value?, by kind: GestureEvent.Kind,
        _ options: JSON,
        _ onEditingChanged: @escaping (Bool) -> Void
    ) -> Region {
        let scale: JSON = [
            "range": [JSON(number: Double(bounds.lowerBound)), JSON(number: Double(bounds.upperBound))],
            "step": JSON(number: step.map { Double($0) }),
        ]
        return self.value(value).attaching { context in
            var before: Value?
            let leaf = Leaf(kind, scale + options, context.priority) { event in
                if event.startsRun {
                    before = value.wrappedValue
                    onEditingChanged(true)
                }
                // A daemon that has gone cannot say what it would have given back.
                let new = event.reason == "disconnected" ? before : event.value.map { Value($0) }
                if event.phase != .ended, let new { value.wrappedValue = new }
                if event.endsRun { onEditingChanged(false) }
            }
            return [leaf]
        }
    }
}
