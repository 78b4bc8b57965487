import TouchValues

package struct TapOptions: GestureOptions {
    package var count = 1
    package var maxDistance = Thresholds.stillDistance
    package var maxDuration = Thresholds.tapDuration
    package var maxInterval = Thresholds.tapInterval
    package var maxSpread = Thresholds.tapSpread

    package init() {}

    package var type: GestureType { .tap }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        TapRecognizer(self, metrics)
    }
}

/// Judges one press. Counting presses is left to `Series`, since rivals with other counts share them.
private final class TapRecognizer: Recognizer {
    let traits: Traits
    private let count: Int
    private let maxDistance: Double
    private let maxDuration: Interval

    init(_ options: TapOptions, _ metrics: SurfaceMetrics) {
        count = options.count
        maxDistance = metrics.points(options.maxDistance)
        maxDuration = options.maxDuration
        traits = Traits(
            lifecycle: .instant,
            repetition: Traits.Repetition(
                count: count, maxInterval: options.maxInterval, maxSpread: metrics.points(options.maxSpread)))
    }

    func deadline(of run: Run) -> Instant { run.firstLanding.past(maxDuration) }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        switch stimulus {
        case .landed where time >= deadline(of: run), .timer:
            return .failed(.tooSlow(limit: maxDuration))
        case .landed, .moved:
            let distance = run.farthestFromLanding
            return distance.exceeds(maxDistance) ? .failed(.moved(distance, limit: maxDistance)) : .undecided
        case .lifted(let remaining):
            return remaining == 0 ? .recognizedForGood : .undecided
        }
    }

    func report(_ run: Run, at time: Instant) -> Report {
        Report(position: run.landingCentroid, details: .tap(count: count))
    }
}
