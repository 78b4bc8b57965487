import TouchValues

/// The values at the two ends of a slider or a dial. The first may be the larger.
package struct ValueRange: Hashable, Sendable {
    package let first: Double
    package let last: Double

    package init(from first: Double, to last: Double) {
        self.first = first
        self.last = last
    }

    var span: Double { last - first }

    func clamped(_ value: Double) -> Double { min(max(value, min(first, last)), max(first, last)).snapped }

    /// How far along the range a value is, from 0 to 1.
    package func share(of value: Double) -> Double { (value - first) / span }
}

/// What the options of a slider, or of a dial with a `range`, say of its value.
package struct ControlSpec: Hashable, Sendable {
    package enum Form: Hashable, Sendable {
        case slider(isVertical: Bool, thumb: Length)
        /// The sweep is in degrees.
        case dial(sweep: Double)
    }

    package let range: ValueRange
    package let step: Double?
    /// The `value` option.
    package let value: Double?
    package let form: Form

    var initialValue: Double { range.clamped(value ?? range.first) }

    /// What is wrong with the `value` option, if anything is.
    var conflict: (keys: [String], message: String)? {
        guard let value, range.clamped(value) != value.snapped else { return nil }
        let ends = "[\(range.first.precise), \(range.last.precise)]"
        return (["value", "range"], "the 'value' \(value.precise) is outside the 'range' \(ends); change one of them")
    }

    /// The allowed value that is nearest. Steps count from the first end, and the last end is one too.
    func nearest(to value: Double) -> Double {
        let inRange = range.clamped(value)
        guard let step else { return inRange }
        let multiple = range.clamped(range.first + ((inRange - range.first) / step).snapped.rounded() * step)
        return abs(range.last - inRange) < abs(multiple - inRange) ? range.last.snapped : multiple
    }

    /// The lengths of a slider and of its thumb, in points.
    package func lengths(in frame: Rect, _ metrics: SurfaceMetrics) -> (slider: Double, thumb: Double)? {
        guard case .slider(let isVertical, let thumb) = form else { return nil }
        return (isVertical ? frame.size.height : frame.size.width, metrics.points(thumb))
    }
}
