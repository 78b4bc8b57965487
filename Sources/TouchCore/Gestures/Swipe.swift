import Glibc
import TouchValues

package struct SwipeOptions: GestureOptions {
    package static let anyDirection: Set<Direction> = [.left, .right, .up, .down]

    package var directions = anyDirection
    package var minDistance = Thresholds.swipeDistance
    package var maxDuration = Thresholds.swipeDuration

    package init() {}

    package var type: GestureType { .swipe }
    /// Then a stroke's direction is the nearest of eight, and not of four.
    package var hasDiagonals: Bool { !directions.isSubset(of: Self.anyDirection) }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        SwipeRecognizer(self, metrics)
    }
}

/// Judges the whole stroke at the first lift.
private final class SwipeRecognizer: Recognizer {
    let traits = Traits(lifecycle: .instant, measure: .travel, companion: .drag)
    private let directions: Set<Direction>
    private let hasDiagonals: Bool
    private let minDistance: Double
    private let maxDuration: Interval
    private let pathStep: Double

    init(_ options: SwipeOptions, _ metrics: SurfaceMetrics) {
        directions = options.directions
        hasDiagonals = options.hasDiagonals
        minDistance = metrics.points(options.minDistance)
        maxDuration = options.maxDuration
        pathStep = metrics.points(Thresholds.swipePathStep)
    }

    func deadline(of run: Run) -> Instant { run.armedAt.past(maxDuration) }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        switch stimulus {
        case .landed, .moved:
            run.path.extend(to: run.motion.translation, inStepsOf: pathStep)
            return .undecided
        case .timer:
            return .failed(.tooSlow(limit: maxDuration))
        case .lifted:
            let distance = run.motion.translation.length
            guard distance.reaches(minDistance) else { return .failed(.tooShort(distance, minimum: minDistance)) }
            guard distance.reaches(run.path.length * Thresholds.swipeStraightness) else {
                return .failed(.notStraight(distance, path: run.path.length))
            }
            return directions.contains(direction(of: run)) ? .recognizedForGood : .failed(.wrongWay(direction(of: run)))
        }
    }

    func report(_ run: Run, at time: Instant) -> Report {
        let (start, translation) = (run.motion.start, run.motion.translation)
        return Report(
            position: start + translation,
            details: .swipe(
                direction(of: run), start: start - run.origin, translation: translation,
                velocity: run.velocity(at: time)))
    }

    private func direction(of run: Run) -> Direction { Direction(of: run.motion.translation, ofEight: hasDiagonals) }
}

extension Direction {
    /// The nearest of four directions, or of eight.
    init(of vector: Vector, ofEight: Bool = false) {
        let (across, along) = (abs(vector.x), abs(vector.y))
        if ofEight && min(across, along) > max(across, along) * tan(.pi / 8) {
            self = vector.y < 0 ? (vector.x < 0 ? .upLeft : .upRight) : (vector.x < 0 ? .downLeft : .downRight)
        } else {
            self = across >= along ? (vector.x < 0 ? .left : .right) : (vector.y < 0 ? .up : .down)
        }
    }
}
