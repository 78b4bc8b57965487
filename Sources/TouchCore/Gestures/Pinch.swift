import TouchValues

package struct PinchOptions: GestureOptions {
    package var minDistance = Thresholds.pinchDistance

    package init() {}

    package var type: GestureType { .pinch }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        PinchRecognizer(minDistance: metrics.points(minDistance))
    }
}

/// Follows the fingers' spread once it has changed enough.
private final class PinchRecognizer: Recognizer {
    let traits = Traits(lifecycle: .continuous, measure: .spread)
    private let minDistance: Double

    init(minDistance: Double) { self.minDistance = minDistance }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        let change = abs(run.motion.spreadChange)
        switch (stimulus, run.stage) {
        case (.lifted(let remaining), _) where run.takes(remaining): return .undecided
        case (.lifted, .active): return .ended
        case (.lifted, _): return .failed(.tooShort(change, minimum: minDistance))
        case (.moved, .active): return .changed
        case (.landed, .armed) where !run.isLocated: return .failed(.notLocated)
        case (.landed, .armed), (.moved, .armed): return change.reaches(minDistance) ? .recognized : .undecided
        case (.landed, _), (.moved, _), (.timer, _): return .undecided
        }
    }

    func report(_ run: Run, at time: Instant) -> Report {
        Report(position: run.centroid, details: .pinch(scale: run.motion.scale, velocity: run.velocity(at: time).x))
    }
}
