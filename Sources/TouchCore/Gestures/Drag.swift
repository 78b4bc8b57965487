import TouchValues

package struct DragOptions: GestureOptions {
    package enum Axis: String, CaseIterable, Sendable {
        case any, horizontal, vertical
    }

    package var minDistance = Thresholds.dragDistance
    package var axis = Axis.any

    package init() {}

    package var type: GestureType { .drag }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        DragRecognizer(minDistance: metrics.points(minDistance), axis: axis)
    }
}

/// Follows the centroid once it has travelled far enough.
private final class DragRecognizer: Recognizer {
    let traits = Traits(lifecycle: .continuous, measure: .travel, companion: .swipe)
    private let minDistance: Double
    private let axis: DragOptions.Axis

    init(minDistance: Double, axis: DragOptions.Axis) {
        self.minDistance = minDistance
        self.axis = axis
    }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        let translation = run.motion.translation
        switch (stimulus, run.stage) {
        case (.lifted(let remaining), _) where run.takes(remaining): return .undecided
        case (.lifted, .active): return .ended
        case (.lifted, _): return .failed(.tooShort(translation.length, minimum: minDistance))
        case (.moved, .active): return .changed
        case (.landed, .armed), (.moved, .armed):
            guard translation.length.reaches(minDistance) else { return .undecided }
            return isAlongAxis(translation) ? .recognized : .failed(.wrongWay(Direction(of: translation)))
        case (.landed, _), (.moved, _), (.timer, _): return .undecided
        }
    }

    func report(_ run: Run, at time: Instant) -> Report {
        let (start, translation, velocity) = (run.motion.start, run.motion.translation, run.velocity(at: time))
        return Report(
            position: start + translation,
            details: .drag(
                start: start - run.origin, translation: translation, velocity: velocity,
                predictedEnd: translation + velocity * Thresholds.coastingTime))
    }

    private func isAlongAxis(_ translation: Vector) -> Bool {
        switch axis {
        case .any: true
        case .horizontal: abs(translation.x).reaches(abs(translation.y))
        case .vertical: abs(translation.y).reaches(abs(translation.x))
        }
    }
}
