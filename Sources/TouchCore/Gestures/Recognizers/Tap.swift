import TouchValues

struct TapOptions: GestureOptions {
    var count = 1
    var maxDistance = Thresholds.stillDistance
    var maxDuration = Interval.milliseconds(1000)
    var maxInterval = Interval.milliseconds(300)
    var maxSpread = Length.millimetres(10)
    var isAnnounced = false

    static var table: [Option<Self>] {
        [
            Option("count", .integer(\.count, 1...100), "How many taps in a row."),
            Option("max_distance", .lengthLimit(\.maxDistance), "How far a finger may move from where it landed."),
            Option("max_duration", .durationLimit(\.maxDuration), "How long one tap may last."),
            Option("max_interval", .durationLimit(\.maxInterval), "How long after a lift the next tap may land."),
            Option("max_spread", .lengthLimit(\.maxSpread), "How far from the first tap the next may land."),
            Option("announce", .flag(\.isAnnounced), "Send 'began' when it is armed, and 'cancelled' if it fails."),
        ]
    }

    var traits: Traits { Traits(isStationary: true, isAnnounced: isAnnounced, pressCount: count) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(TapRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        guard let other = other as? Self else { return false }
        return count == other.count && maxDuration >= other.maxDuration && maxInterval >= other.maxInterval
            && metrics.points(maxDistance) >= metrics.points(other.maxDistance)
            && metrics.points(maxSpread) >= metrics.points(other.maxSpread)
    }
}

/// Follows a series of `count` presses, and claims them all at the last lift.
///
/// Every press also arms a fresh attempt, and a claim waits for the rivals that began earlier or take more presses.
/// So a series that breaks off falls to the highest counts that fit, in order, and one that is incomplete defeats nobody.
private struct TapRecognizer: Recognizer {
    /// One press of a tap, from the first finger's landing to the last finger's lift.
    private struct Press {
        private(set) var fingers = 0
        private(set) var start = Instant.never
        private var landings = Vector.zero
        var down = ContactSet()

        var centroid: SurfacePoint { .zero + landings * (1 / Double(max(fingers, 1))) }

        mutating func addLandings(of group: FingerGroup) {
            for number in group.contacts.subtracting(down) {
                fingers += 1
                start = min(start, group.all[number].landedAt)
                landings = landings + (group.all[number].landing - .zero)
            }
            down = group.contacts
        }
    }

    /// The presses that are complete.
    private struct Series {
        var length: Int
        let first: Press
    }

    private enum State {
        case pressing(Press, after: Series?)
        case between(Series, until: Instant)
        case complete(Series)
    }

    private let options: TapOptions
    private let maxDistance: Double
    private let maxSpread: Double
    private let leastFingers: Int
    /// Where the user's series began, which may be before this attempt did. `max_spread` counts from there.
    private var origin: SurfacePoint?
    private var state = State.pressing(Press(), after: nil)

    init(_ options: TapOptions, _ start: RunStart) {
        (self.options, leastFingers) = (options, start.fingers.limits.lowerBound)
        (maxDistance, maxSpread) = (start.metrics.points(options.maxDistance), start.metrics.points(options.maxSpread))
    }

    var deadline: Instant {
        switch state {
        case .pressing(let press, _): press.start.past(timeLimit(of: press))
        case .between(_, let until): until
        case .complete: .never
        }
    }

    func wantsNextPress(at point: SurfacePoint) -> Bool { !spread(to: point).exceeds(maxSpread) }

    mutating func overlap(_ earlier: Self) { origin = earlier.origin }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch (state, input) {
        case (.pressing(let press, let series), .landed): return land(press, after: series, fingers)
        case (.between(let series, _), .landed): return land(Press(), after: series, fingers)
        case (.pressing, .moved): return checkMovement(fingers)
        case (.pressing(var press, let series), .lifted(let remaining)):
            guard press.fingers >= leastFingers else { return tooFewFingers(press) }
            guard !remaining.isEmpty else { return finish(press, after: series, at: fingers.now) }
            press.down = remaining
            state = .pressing(press, after: series)
            return .none
        case (.pressing(let press, _), .timer):
            return press.fingers < leastFingers ? tooFewFingers(press) : .failSlow(limit: options.maxDuration)
        case (.between(let series, _), .timer):
            let had = Phrase(
                "had {} of {}, and no more came within {}", .count(series.length), .count(options.count),
                .time(options.maxInterval))
            return .fail(.lifted, had)
        case (.complete, .won): return .end
        case (.pressing, .won), (.between, _), (.complete, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let first =
            switch state {
            case .pressing(let press, let series): series?.first ?? press
            case .between(let series, _), .complete(let series): series.first
            }
        return Report(position: first.centroid, fingers: first.fingers, details: .tap(count: options.count))
    }

    private mutating func land(_ earlier: Press, after series: Series?, _ fingers: FingerGroup) -> Action {
        var press = earlier
        press.addLandings(of: fingers)
        state = .pressing(press, after: series)
        if press.fingers > fingers.limits.upperBound {
            return .failFingers(press.fingers, limit: fingers.limits.upperBound)
        }
        if fingers.now >= deadline { return .failSlow(limit: options.maxDuration) }
        if press.fingers == series?.first.fingers && !wantsNextPress(at: press.centroid) { return tooFar(press) }
        return checkMovement(fingers)
    }

    private mutating func finish(_ press: Press, after earlier: Series?, at time: Instant) -> Action {
        let isNear = wantsNextPress(at: press.centroid)
        guard isNear || earlier == nil else { return tooFar(press) }
        if origin == nil || !isNear { origin = press.centroid }
        var series = earlier ?? Series(length: 0, first: press)
        series.length += 1
        guard series.length < options.count else {
            state = .complete(series)
            return .finalClaim(Phrase(""))
        }
        state = .between(series, until: time.past(options.maxInterval))
        return .none
    }

    /// The fingers of a later press have `max_interval` in which to gather.
    private func timeLimit(of press: Press) -> Interval {
        press.fingers < leastFingers ? min(options.maxInterval, options.maxDuration) : options.maxDuration
    }

    private func spread(to point: SurfacePoint) -> Double { origin.map { (point - $0).length } ?? 0 }

    private func checkMovement(_ fingers: FingerGroup) -> Action {
        let distance = fingers.farthestFromLanding
        return distance.exceeds(maxDistance) ? .failMoved(distance, limit: maxDistance) : .none
    }

    private func tooFar(_ press: Press) -> Action {
        .fail(
            .moved,
            Phrase("landed {} from the first, limit {}", .length(spread(to: press.centroid)), .length(maxSpread)))
    }

    private func tooFewFingers(_ press: Press) -> Action {
        .fail(.fingers, Phrase("the next tap had {} of its {} fingers", .count(press.fingers), .count(leastFingers)))
    }
}
