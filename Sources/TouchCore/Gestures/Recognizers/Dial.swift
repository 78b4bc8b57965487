import Glibc
import TouchValues

struct DialOptions: GestureOptions {
    /// The least turn and the step, in degrees.
    var minAngle = 10.0
    var step: Double?

    static var table: [Option<Self>] {
        [
            Option("min_angle", .degrees(\.minAngle), "How many degrees the finger goes round before it begins."),
            Option("step", .step(\.step, isAngle: true), "How many degrees make one of its 'steps'."),
        ]
    }

    var traits: Traits { Traits(isControl: true, threshold: minAngle == 0 ? .landing : nil) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(DialRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        other is Self || traits.threshold?.isAlwaysReached(before: other, hasBetterRank: hasBetterRank, metrics) == true
    }
}

/// Adds up how far one finger goes round the centre of the frame.
private struct DialRecognizer: Recognizer {
    private let options: DialOptions
    private let center: SurfacePoint
    private let hub: Double
    /// The vector from the centre to the finger.
    private var radius: Vector
    private var angle = 0.0
    private var hasBegun = false

    init(_ options: DialOptions, _ start: RunStart) {
        (self.options, center, hub) = (options, start.region.frame.center, start.metrics.points(Thresholds.dialHub))
        radius = start.fingers.first.position - center
    }

    var deadline: Instant { .never }

    private var steps: Int? { options.step.map { (angle / $0).snapped.rounded(.towardZero).whole } }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch input {
        case .landed, .moved:
            let former = steps
            turn(to: fingers.first.position - center)
            fingers.velocity.add(Vector(x: angle, y: 0), at: fingers.now)
            if hasBegun { return former == nil || steps != former ? .change : .none }
            return abs(angle).reaches(options.minAngle) ? .claim(Phrase("turned {}", .degrees(angle))) : .none
        case .lifted:
            return hasBegun ? .end : .failLifted(after: .degrees(abs(angle)), needs: .degrees(options.minAngle))
        case .won:
            hasBegun = true
            return .begin
        case .timer: return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.angle)
        return Report(
            position: fingers.first.position, fingers: 1,
            details: .dial(angle: angle, velocity: velocity.x, steps: steps))
    }

    private mutating func turn(to next: Vector) {
        defer { radius = next }
        // A fast finger can cross the hub between two frames.
        let crossesHub = radius.dot(next) < 0 && abs(radius.cross(next)) < hub * (next - radius).length
        guard radius.length.reaches(hub) && next.length.reaches(hub) && !crossesHub else { return }
        angle += atan2(radius.cross(next), radius.dot(next)) * 180 / .pi
    }
}
