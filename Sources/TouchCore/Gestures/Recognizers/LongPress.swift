import TouchValues

struct LongPressOptions: GestureOptions {
    var minDuration = Interval.milliseconds(500)
    var maxDistance = Thresholds.stillDistance

    static var table: [Option<Self>] {
        [
            Option("min_duration", .durationLimit(\.minDuration), "How long the finger has to stay."),
            Option("max_distance", .lengthLimit(\.maxDistance), "How far it may move meanwhile."),
        ]
    }

    var traits: Traits { Traits(isStationary: true, timesStillFinger: true, canLead: true) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(LongPressRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        guard let other = other as? Self else { return false }
        return minDuration <= other.minDuration && metrics.points(maxDistance) >= metrics.points(other.maxDistance)
    }
}

/// Succeeds on its timer, since a still finger sends nothing.
private struct LongPressRecognizer: Recognizer {
    private enum State {
        case armed
        case pressing(since: Instant)
        /// It has served its time, and waits to win.
        case served
    }

    private let minDuration: Interval
    private let maxDistance: Double
    private var state = State.armed

    init(_ options: LongPressOptions, _ start: RunStart) {
        (minDuration, maxDistance) = (options.minDuration, start.metrics.points(options.maxDistance))
    }

    var deadline: Instant { if case .pressing(let since) = state { since + minDuration } else { .never } }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch (state, input) {
        case (.armed, _):
            state = .pressing(since: fingers.now)
            return .begin
        case (_, .moved):
            let distance = fingers.farthestFromStart
            return distance.exceeds(maxDistance) ? .failMoved(distance, limit: maxDistance) : .none
        case (_, .lifted(let remaining)) where fingers.isEnough(remaining): return .none
        case (.pressing(let since), .lifted):
            return .failLifted(after: .time(fingers.now - since), needs: .time(minDuration))
        case (.pressing, .timer):
            state = .served
            return .claim(Phrase("held for {}", .time(minDuration)))
        case (.served, .lifted): return .finalClaim(Phrase("held for {}", .time(minDuration)))
        case (.served, .won): return .endAndHold
        case (_, .landed), (.pressing, .won), (.served, .timer): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        Report(position: fingers.centroid, fingers: fingers.count, details: .longPress)
    }
}
