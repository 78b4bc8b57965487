import TouchValues

/// When a held button repeats.
package struct Repetition: Hashable, Sendable {
    package static var shortestPeriod: Interval { .milliseconds(10) }

    package var after = Interval.milliseconds(400)
    package var every = Interval.milliseconds(100)

    package init() {}
}

struct PressOptions: GestureOptions {
    var margin = Thresholds.stillDistance
    var repetition: Repetition?
    var maxDuration = Thresholds.longestRest

    static var table: [Option<Self>] {
        [
            Option("margin", .length(\.margin), "How far beyond its shape and hit_slop the finger is still inside."),
            Option("repeat", .repetition(\.repetition), "Send 'changed' again and again while it is held."),
            Option("max_duration", .durationLimit(\.maxDuration), "A press that lasts longer is cancelled as stuck."),
        ]
    }

    var traits: Traits {
        Traits(
            isControl: true, isButton: true, isInnermostOnly: true, isStationary: true,
            threshold: repetition?.after == .zero ? .landing : nil,
            repetition: repetition.map { ($0.every, maxDuration) }, yieldsTo: .swipe)
    }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(PressRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        let reach = metrics.points(margin)
        if let threshold = traits.threshold {
            return threshold.isAlwaysReached(before: other, hasBetterRank: hasBetterRank, metrics)
        }
        return switch other {
        case let other as Self:
            repetition == nil && other.repetition == nil && reach >= metrics.points(other.margin)
                && maxDuration >= other.maxDuration
        case let tap as TapOptions:
            hasBetterRank && reach >= metrics.points(tap.maxDistance) && maxDuration >= tap.maxDuration
        case let hold as LongPressOptions:
            repetition?.after ?? .forever < hold.minDuration && reach >= metrics.points(hold.maxDistance)
        default: false
        }
    }
}

/// A button: it claims at a lift inside, or at its first repeat.
private struct PressRecognizer: Recognizer {
    private enum State {
        case armed
        case pressing(firstRepeat: Instant)
        /// Its first repeat is due, and it waits to win.
        case claiming
        case repeating(next: Instant)
        case lifted
    }

    private let repetition: Repetition?
    private let shape: Shape
    private let shift: Vector
    private let reach: Double
    private let maxDuration: Interval
    /// When it has lasted too long to be a person's.
    private let stuckAt: Instant
    private var state = State.armed
    private var isInside = true
    private var repeats = 0

    init(_ options: PressOptions, _ start: RunStart) {
        (repetition, shape, shift) = (options.repetition, start.region.homeShape, start.region.shift)
        reach = start.region.slop + start.metrics.points(options.margin)
        maxDuration = options.maxDuration
        stuckAt = start.fingers.now.past(maxDuration)
    }

    var deadline: Instant {
        switch state {
        case .pressing(let time), .repeating(let time): min(time, stuckAt)
        case .claiming: stuckAt
        case .armed, .lifted: .never
        }
    }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch (state, input) {
        case (.armed, _): return land(fingers)
        case (_, .timer) where fingers.now >= stuckAt:
            return .fail(.stuck, Phrase("held for over {}", .time(maxDuration)))
        case (_, .moved):
            guard holds(fingers.first.position) != isInside else { return .none }
            isInside.toggle()
            return repetition == nil ? .change : .fail(.outside, Phrase("left the region"))
        case (.repeating, .lifted): return .end
        case (_, .lifted):
            state = .lifted
            return isInside ? .finalClaim(Phrase("lifted inside")) : .fail(.outside, Phrase("lifted outside"))
        case (.pressing, .timer):
            state = .claiming
            return .claim(Phrase("held until its first repeat"))
        case (.claiming, .won): return sendRepeat(fingers, isLanding: repetition?.after == .zero)
        case (.repeating, .timer): return sendRepeat(fingers, isLanding: false)
        case (.lifted, .won): return .end
        case (_, .landed), (_, .timer), (_, .won): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        Report(position: fingers.first.position, fingers: 1, details: .press(isInside: isInside, repeats: repeats))
    }

    private func holds(_ point: SurfacePoint) -> Bool { !shape.distance(to: point + shift * -1).exceeds(reach) }

    private mutating func land(_ fingers: FingerGroup) -> Action {
        // A finger that lands on a child may start outside.
        isInside = holds(fingers.first.position)
        guard isInside || repetition == nil else { return .fail(.outside, Phrase("landed outside")) }
        guard repetition?.after != .zero else {
            state = .claiming
            return .beginAndClaim(Phrase("repeats from its landing"))
        }
        state = .pressing(firstRepeat: repetition.map { fingers.now + $0.after } ?? .never)
        return .begin
    }

    /// A repeat that a stalled daemon has missed is put off until the present. So there is one for the whole stall, and
    /// none if the input that is still to be read holds the lift.
    private mutating func sendRepeat(_ fingers: FingerGroup, isLanding: Bool) -> Action {
        let period = repetition?.every ?? .forever
        guard isLanding || fingers.all.clock - fingers.now < min(period, Thresholds.missedRepeat) else {
            state = .repeating(next: fingers.all.clock)
            return .none
        }
        (state, repeats) = (.repeating(next: fingers.now + period), repeats + 1)
        return .change
    }
}
