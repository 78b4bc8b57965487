import TouchValues

struct SwipeOptions: GestureOptions {
    var directions = CaseSet<Direction>.any
    var minDistance = Length.millimetres(10)
    var maxDuration = Interval.milliseconds(2000)
    var isAnnounced = false

    static var table: [Option<Self>] {
        [
            Option("direction", .directions(\.directions), "The directions that it takes."),
            Option("min_distance", .length(\.minDistance), "How far the fingers have to move."),
            Option("max_duration", .durationLimit(\.maxDuration), "How long the stroke may last."),
            Option("announce", .flag(\.isAnnounced), "Send 'began' when it is armed, and 'cancelled' if it fails."),
        ]
    }

    var traits: Traits { Traits(isAnnounced: isAnnounced, motion: .travel, companion: .drag) }
    /// If so, a stroke's direction is the nearest of eight, and not of four.
    fileprivate var hasDiagonals: Bool { directions.hasDiagonals }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(SwipeRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        guard let other = other as? Self else { return false }
        return directions.isSuperset(of: other.directions) && hasDiagonals == other.hasDiagonals
            && maxDuration >= other.maxDuration && metrics.points(minDistance) <= metrics.points(other.minDistance)
    }
}

/// Judges the whole stroke at the first lift.
private struct SwipeRecognizer: Recognizer {
    private enum State {
        case stroking(until: Instant)
        case complete(Direction)
    }

    private let options: SwipeOptions
    private let minDistance: Double
    private let committedDistance: Double
    private let origin: SurfacePoint
    private var travel: Travel
    private var path: PathLength
    private var fit: MotionFit
    private var state: State

    init(_ options: SwipeOptions, _ start: RunStart) {
        (self.options, minDistance, origin) = (options, start.metrics.points(options.minDistance), start.origin)
        (travel, fit) = (Travel(start.fingers), MotionFit(start.fingers, start.metrics))
        committedDistance = start.metrics.points(Thresholds.committedDistance)
        path = PathLength(step: start.metrics.points(Thresholds.swipePathStep))
        state = .stroking(until: start.fingers.now.past(options.maxDuration))
    }

    var deadline: Instant { if case .stroking(let until) = state { until } else { .never } }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch (state, input) {
        case (.stroking, .landed), (.stroking, .moved):
            travel.update(input, fingers)
            fit.update(input, fingers)
            path.extend(to: travel.translation)
            fingers.velocity.add(travel.translation, at: fingers.now)
            // The desktop must not wait for the lift to get a stroke that goes another way.
            guard fingers.contacts.overlaps(fingers.all.held) && travel.translation.length.reaches(committedDistance)
            else { return .none }
            let direction = Direction(of: travel.translation, ofEight: options.hasDiagonals)
            return direction.isIn(options.directions)
                ? .none : .fail(.moved, Phrase("went {}", .direction(direction)))
        case (.stroking, .lifted): return judgeStroke(fingers)
        case (.stroking, .timer): return .failSlow(limit: options.maxDuration)
        case (.complete, .won): return .end
        case (.stroking, .won), (.complete, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let direction =
            if case .complete(let direction) = state { direction } else { Direction(of: travel.translation) }
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.travel)
        return Report(
            position: travel.position, fingers: fingers.count,
            details: .swipe(
                direction, start: travel.start - origin, translation: travel.translation, velocity: velocity))
    }

    private mutating func judgeStroke(_ fingers: FingerGroup) -> Action {
        let distance = travel.translation.length
        guard distance.reaches(minDistance) else {
            return .failLifted(after: .length(distance), needs: .length(minDistance))
        }
        guard distance.reaches(path.length * Thresholds.swipeStraightness) else {
            return .fail(.moved, Phrase("not straight: {} along a path of {}", .length(distance), .length(path.length)))
        }
        let direction = Direction(of: travel.translation, ofEight: options.hasDiagonals)
        guard direction.isIn(options.directions) else {
            return .fail(.moved, Phrase("went {}", .direction(direction)))
        }
        guard fit.favours(.travel, fingers) else { return .fail(.moved, Phrase("a rival fits the motion better")) }
        state = .complete(direction)
        return .finalClaim(Phrase("moved {}", .length(distance)))
    }
}
