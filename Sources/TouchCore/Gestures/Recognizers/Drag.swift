import TouchValues

struct DragOptions: GestureOptions {
    /// Under `stillDistance`, so that a moving finger is a drag before it stops being a tap.
    var minDistance = Thresholds.strokeDistance
    var axis = TravelAxis.any

    static var table: [Option<Self>] {
        [
            Option("min_distance", .length(\.minDistance), "How far the fingers move before it begins."),
            Option("axis", .keyword(\.axis), "The axis along which it has to start."),
        ]
    }

    var traits: Traits {
        Traits(threshold: TravelThreshold(distance: minDistance, axis: axis), motion: .travel, canFollow: true)
    }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(DragRecognizer(self, start)) }

    var conflict: (keys: [String], message: String)? { traits.threshold?.conflict }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        if let other = other as? Self { return axis == .any || self == other }
        return traits.threshold?.isAlwaysReached(before: other, hasBetterRank: hasBetterRank, metrics) ?? false
    }
}

/// Follows the centroid once it has travelled far enough.
private struct DragRecognizer: Recognizer {
    private enum State {
        case possible(MotionFit)
        /// Recognized, and waiting to win.
        case claiming
        case dragging
    }

    private let minDistance: Double
    private let axis: TravelAxis
    private let origin: SurfacePoint
    private var travel: Travel
    private var state: State

    init(_ options: DragOptions, _ start: RunStart) {
        (minDistance, axis, origin) = (start.metrics.points(options.minDistance), options.axis, start.origin)
        (travel, state) = (Travel(start.fingers), .possible(MotionFit(start.fingers, start.metrics)))
    }

    var deadline: Instant { if case .possible(let fit) = state { fit.deadline } else { .never } }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        travel.update(input, fingers)
        fingers.velocity.add(travel.translation, at: fingers.now)
        switch (state, input) {
        case (.dragging, .moved): return .change
        case (.dragging, .lifted(let remaining)): return fingers.isEnough(remaining) ? .none : .end
        case (_, .lifted(let remaining)) where !fingers.isEnough(remaining):
            return .failLifted(after: .length(travel.translation.length), needs: .length(minDistance))
        case (.possible(var fit), _):
            fit.update(input, fingers)
            state = .possible(fit)
            if case .lifted = input { return .none }
            let action = axis.judge(travel.translation, needing: minDistance)
            guard case .claim = action else { return action }
            guard fit.favours(.travel, fingers) else { return .none }
            state = .claiming
            return fingers.rivalMotions.isEmpty ? action : .claim(fit.phrase)
        case (.claiming, .won):
            state = .dragging
            return .begin
        case (.claiming, _), (.dragging, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.travel)
        return Report(
            position: travel.position, fingers: fingers.count,
            details: .drag(
                start: travel.start - origin, translation: travel.translation, velocity: velocity,
                predictedEnd: travel.translation + velocity * Thresholds.coastingTime))
    }
}
