import TouchValues

/// The value of a slider or a dial. All devices of a surface share it, and it outlasts changes of regions.
package final class ControlValue {
    package private(set) var spec: ControlSpec
    package private(set) var current: Double
    /// What a cancellation gives back. It is `current` while no finger has the control.
    private(set) var settled: Double
    private var fingerCount = 0

    init(_ spec: ControlSpec) {
        self.spec = spec
        current = spec.initialValue
        settled = current
    }

    /// Sets the value, within the range. Returns false if a finger has the control, and it is kept for a cancellation.
    @discardableResult func set(_ value: Double) -> Bool {
        settled = spec.range.clamped(value)
        if fingerCount == 0 { current = settled }
        return fingerCount == 0
    }

    /// Takes up the control's new options. Returns whether that has changed the value.
    func update(to replacement: ControlSpec) -> Bool {
        let former = current
        let isKept = replacement.value == spec.value
        spec = replacement
        set(isKept ? settled : spec.initialValue)
        return current != former
    }

    // MARK: For recognizers

    func take() { fingerCount += 1 }

    func move(to value: Double) { current = value }

    /// Ends a finger's hold. With the last one, the value is kept or given back.
    func release(isCancelled: Bool) {
        fingerCount -= 1
        if !isCancelled { settled = current }
        if fingerCount == 0 { current = settled }
    }

    func notice(region: String, of owner: Owner, on surface: String) -> Notice {
        var summary = ValueSummary()
        summary.region = region
        summary.surface = surface
        summary.value = current
        summary.owner = owner
        return .valueChanged(summary)
    }
}
