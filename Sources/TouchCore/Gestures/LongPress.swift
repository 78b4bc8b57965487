import TouchValues

package struct LongPressOptions: GestureOptions {
    package var minDuration = Thresholds.longPressDuration
    package var maxDistance = Thresholds.stillDistance

    package init() {}

    package var type: GestureType { .longPress }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        LongPressRecognizer(minDuration: minDuration, maxDistance: metrics.points(maxDistance))
    }
}

/// Succeeds on its timer, since a still finger sends nothing.
private final class LongPressRecognizer: Recognizer {
    let traits = Traits(lifecycle: .held)
    private let minDuration: Interval
    private let maxDistance: Double

    init(minDuration: Interval, maxDistance: Double) {
        self.minDuration = minDuration
        self.maxDistance = maxDistance
    }

    func deadline(of run: Run) -> Instant { run.armedAt + minDuration }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        switch stimulus {
        case .landed:
            return .undecided
        case .timer:
            return .recognized
        case .moved:
            let distance = run.farthestFromStart
            return distance.exceeds(maxDistance) ? .failed(.moved(distance, limit: maxDistance)) : .undecided
        case .lifted(let remaining):
            if run.takes(remaining) { return .undecided }
            return run.stage == .waiting ? .recognizedForGood : .failed(.liftedEarly(after: time - run.armedAt))
        }
    }

    func report(_ run: Run, at time: Instant) -> Report { Report(position: run.centroid, details: .longPress) }
}
