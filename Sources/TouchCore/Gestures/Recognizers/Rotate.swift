import TouchValues

struct RotateOptions: GestureOptions {
    /// The least turn, in degrees.
    var minAngle = 10.0

    static var table: [Option<Self>] {
        [Option("min_angle", .degrees(\.minAngle), "How many degrees the fingers turn before it begins.")]
    }

    var traits: Traits { Traits(leastFingers: 2, motion: .turn) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(RotateRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        other is Self
    }
}

/// Follows the fingers' turn about their centroid once it is large enough.
private struct RotateRecognizer: Recognizer {
    private enum State {
        case possible(MotionFit)
        /// Recognized, and waiting to win.
        case claiming
        case turning
    }

    private let minAngle: Double
    private var twist: Twist
    private var state: State

    init(_ options: RotateOptions, _ start: RunStart) {
        minAngle = options.minAngle
        (twist, state) = (Twist(start.fingers), .possible(MotionFit(start.fingers, start.metrics)))
    }

    var deadline: Instant { if case .possible(let fit) = state { fit.deadline } else { .never } }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        twist.update(input, fingers)
        fingers.velocity.add(Vector(x: twist.angle, y: 0), at: fingers.now)
        switch (state, input) {
        case (.turning, .moved): return .change
        case (.turning, .lifted(let remaining)): return fingers.isEnough(remaining) ? .none : .end
        case (_, .lifted(let remaining)) where !fingers.isEnough(remaining):
            return .failLifted(after: .degrees(abs(twist.angle)), needs: .degrees(minAngle))
        case (.possible, .landed) where !fingers.areLocated:
            return .fail(.fingers, Phrase("the device does not locate these fingers"))
        case (.possible(var fit), _):
            fit.update(input, fingers)
            state = .possible(fit)
            if case .lifted = input { return .none }
            guard abs(twist.angle).reaches(minAngle) && fit.favours(.turn, fingers) else { return .none }
            state = .claiming
            return .claim(fingers.rivalMotions.isEmpty ? Phrase("turned {}", .degrees(twist.angle)) : fit.phrase)
        case (.claiming, .won):
            state = .turning
            return .begin
        case (.claiming, _), (.turning, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.angle)
        return Report(
            position: fingers.centroid, fingers: fingers.count,
            details: .rotate(angle: twist.angle, velocity: velocity.x))
    }
}
