import TouchValues

struct DragOptions: GestureOptions {
    enum Axis: String, CaseIterable, Sendable {
        case any, horizontal, vertical
    }

    /// Under `stillDistance`, so that a moving finger is a drag before it stops being a tap.
    var minDistance = Length.millimetres(2.5)
    var axis = Axis.any

    static var table: [Option<Self>] {
        [
            Option("min_distance", .length(\.minDistance), "How far the fingers move before it begins."),
            Option("axis", .keyword(\.axis), "The axis along which it has to start."),
        ]
    }

    var traits: Traits { Traits(motion: .travel, canFollow: true) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(DragRecognizer(self, start)) }

    var conflict: (keys: [String], message: String)? {
        guard axis != .any && minDistance.amount == 0 else { return nil }
        let message =
            "an 'axis' needs a 'min_distance' above 0, in which to tell the direction; raise it, or remove the axis"
        return (["axis", "min_distance"], message)
    }

    func alwaysBeats(_ other: any GestureOptions, _ metrics: SurfaceMetrics) -> Bool {
        if let other = other as? Self { return axis == .any || self == other }
        let needed = (other as? SwipeOptions).map { metrics.points($0.minDistance) } ?? 0
        return axis == .any && metrics.points(minDistance) <= needed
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
    private let axis: DragOptions.Axis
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
            guard travel.translation.length.reaches(minDistance) else { return .none }
            guard isAlongAxis else {
                return .fail(.moved, Phrase("went {}", .direction(Direction(of: travel.translation))))
            }
            guard fit.favours(.travel, fingers) else { return .none }
            state = .claiming
            return .claim(
                fingers.rivalMotions.isEmpty ? Phrase("moved {}", .length(travel.translation.length)) : fit.phrase)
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

    private var isAlongAxis: Bool {
        let (across, along) = (abs(travel.translation.x), abs(travel.translation.y))
        return axis == .any || (axis == .horizontal ? across.reaches(along) : along.reaches(across))
    }
}
