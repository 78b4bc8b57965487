import TouchValues

package struct RotateOptions: GestureOptions {
    /// In degrees.
    package var minAngle = Thresholds.rotationDegrees

    package init() {}

    package var type: GestureType { .rotate }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        RotateRecognizer(minAngle: minAngle)
    }
}

/// Follows the fingers' turn about their centroid once it is large enough.
private final class RotateRecognizer: Recognizer {
    let traits = Traits(lifecycle: .continuous, measure: .turn)
    private let minAngle: Double

    init(minAngle: Double) { self.minAngle = minAngle }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        let angle = abs(run.motion.angle)
        switch (stimulus, run.stage) {
        case (.lifted(let remaining), _) where run.takes(remaining): return .undecided
        case (.lifted, .active): return .ended
        case (.lifted, _): return .failed(.turnedTooLittle(angle, minimum: minAngle))
        case (.moved, .active): return .changed
        case (.landed, .armed) where !run.isLocated: return .failed(.notLocated)
        case (.landed, .armed), (.moved, .armed): return angle.reaches(minAngle) ? .recognized : .undecided
        case (.landed, _), (.moved, _), (.timer, _): return .undecided
        }
    }

    func report(_ run: Run, at time: Instant) -> Report {
        Report(position: run.centroid, details: .rotate(angle: run.motion.angle, velocity: run.velocity(at: time).x))
    }
}
