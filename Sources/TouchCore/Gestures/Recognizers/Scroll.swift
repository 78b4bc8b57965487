import Glibc
import TouchValues

struct ScrollOptions: GestureOptions {
    var axis = TravelAxis.vertical
    var minDistance = DragOptions().minDistance
    /// The content's size, or nil for the extent of the children.
    var content: SizeSpec?
    var hasMomentum = true

    static var table: [Option<Self>] {
        [
            Option("axis", .keyword(\.axis), "The axis along which the content moves."),
            Option("min_distance", .length(\.minDistance), "How far the finger moves before it begins."),
            Option("content", .size(\.content), "[width, height], in place of the extent of the children."),
            Option("momentum", .flag(\.hasMomentum), "Whether it coasts after the lift."),
        ]
    }

    var traits: Traits {
        Traits(
            isControl: true, scrolls: true, threshold: TravelThreshold(distance: minDistance, axis: axis),
            motion: .travel)
    }

    var conflict: (keys: [String], message: String)? {
        traits.threshold?.conflict.map { ($0.keys, "a scroll with a 'min_distance' of 0 needs 'axis: any'") }
    }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(ScrollRecognizer(self, start)) }
}

/// Moves the content with one finger, and lets it coast after the lift.
private struct ScrollRecognizer: Recognizer {
    private enum State {
        case possible
        /// `base` is the offset at which the finger's translation is zero.
        case dragging(base: Vector)
        case coasting(velocity: Vector, since: Instant)
    }

    private let options: ScrollOptions
    private let minDistance: Double
    private let content: ScrollPosition
    private let start: SurfacePoint
    private var position: SurfacePoint
    private var state = State.possible

    init(_ options: ScrollOptions, _ start: RunStart) {
        (self.options, minDistance) = (options, start.metrics.points(options.minDistance))
        (self.start, position) = (start.fingers.first.position, start.fingers.first.position)
        content = start.region.scroll ?? ScrollPosition()
    }

    var deadline: Instant {
        if case .coasting(_, let since) = state { since + Thresholds.coastingStep } else { .never }
    }

    /// How far the finger asks the offset to change.
    private var travel: Vector { options.axis.project(start - position) }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch (state, input) {
        case (.possible, .landed), (.possible, .moved):
            follow(fingers)
            return options.axis.judge(position - start, needing: minDistance)
        case (.possible, .lifted):
            return .failLifted(after: .length((position - start).length), needs: .length(minDistance))
        case (.possible, .won):
            state = .dragging(base: content.offset)
            return .scroll(to: content.clamped(content.offset + travel), .began)
        case (.dragging(let base), .moved):
            follow(fingers)
            return .scroll(to: content.clamped(base + travel), .changed)
        case (.dragging, .lifted):
            let velocity = velocity(fingers)
            guard options.hasMomentum && velocity.length.reaches(Thresholds.coastingSpeeds.start) else { return .end }
            state = .coasting(velocity: velocity, since: fingers.now)
            return .none
        case (.coasting(let velocity, let since), .timer): return coast(velocity, from: since, to: fingers.now)
        case (.possible, _), (.dragging, _), (.coasting, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        Report(
            position: position, fingers: fingers.count,
            details: .scroll(offset: content.offset, velocity: velocity(fingers)))
    }

    private mutating func follow(_ fingers: FingerGroup) {
        position = fingers.first.position
        fingers.velocity.add(travel, at: fingers.now)
    }

    private func velocity(_ fingers: FingerGroup) -> Vector {
        if case .coasting(let velocity, _) = state { return velocity }
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.travel)
        return content.unblocked(velocity, at: content.offset)
    }

    private mutating func coast(_ velocity: Vector, from since: Instant, to now: Instant) -> Action {
        let rate = log(Thresholds.coastingDecay) * 1000
        let kept = exp(rate * (now - since).seconds)
        let offset = content.clamped(content.offset + velocity * ((kept - 1) / rate))
        let remaining = content.unblocked(velocity * kept, at: offset)
        state = .coasting(velocity: remaining, since: now)
        return .scroll(to: offset, remaining.length < Thresholds.coastingSpeeds.stop ? .ended : .changed)
    }
}
