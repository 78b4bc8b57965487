import TouchValues

struct PinchOptions: GestureOptions {
    var minDistance = Length.millimetres(3)

    static var table: [Option<Self>] {
        [Option("min_distance", .length(\.minDistance), "How much the fingers' spread changes before it begins.")]
    }

    var traits: Traits { Traits(leastFingers: 2, motion: .spread) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(PinchRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        other is Self
    }
}

/// Follows the fingers' spread once it has changed enough.
private struct PinchRecognizer: Recognizer {
    private enum State {
        case possible(MotionFit)
        /// Recognized, and waiting to win.
        case claiming
        case pinching
    }

    private let minDistance: Double
    private var twist: Twist
    private var state: State

    init(_ options: PinchOptions, _ start: RunStart) {
        minDistance = start.metrics.points(options.minDistance)
        (twist, state) = (Twist(start.fingers), .possible(MotionFit(start.fingers, start.metrics)))
    }

    var deadline: Instant { if case .possible(let fit) = state { fit.deadline } else { .never } }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        twist.update(input, fingers)
        fingers.velocity.add(Vector(x: twist.scale, y: 0), at: fingers.now)
        switch (state, input) {
        case (.pinching, .moved): return .change
        case (.pinching, .lifted(let remaining)): return fingers.isEnough(remaining) ? .none : .end
        case (_, .lifted(let remaining)) where !fingers.isEnough(remaining):
            return .failLifted(after: .length(abs(twist.spreadChange)), needs: .length(minDistance))
        case (.possible, .landed) where !fingers.areLocated:
            return .fail(.fingers, Phrase("the device does not locate these fingers"))
        case (.possible(var fit), _):
            fit.update(input, fingers)
            state = .possible(fit)
            if case .lifted = input { return .none }
            guard abs(twist.spreadChange).reaches(minDistance) && fit.favours(.spread, fingers) else { return .none }
            state = .claiming
            return .claim(fingers.rivalMotions.isEmpty ? Phrase("spread {}", .length(twist.spreadChange)) : fit.phrase)
        case (.claiming, .won):
            state = .pinching
            return .begin
        case (.claiming, _), (.pinching, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.spread)
        return Report(
            position: fingers.centroid, fingers: fingers.count,
            details: .pinch(scale: twist.scale, velocity: velocity.x))
    }
}
