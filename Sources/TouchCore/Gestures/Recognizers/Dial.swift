import Glibc
import TouchValues

struct DialOptions: GestureOptions {
    /// The least turn, in degrees.
    var minAngle = 10.0
    /// The size of a step, in the units of `range`, or without one in degrees.
    var step: Double?
    var range: ValueRange?
    var value: Double?
    var sweep = 270.0

    static var table: [Option<Self>] {
        [
            Option("min_angle", .degrees(\.minAngle), "How many degrees the finger goes round before it begins."),
            Option("step", .step(\.step, isAngle: true), "One of its 'steps', in degrees or in the units of 'range'."),
            Option("range", .optionalRange(\.range), "The values at its two ends, clockwise. It then has a value."),
            Option("value", .number(\.value), "The value to start with, in place of the first of 'range'."),
            Option("sweep", .degrees(\.sweep, isPositive: true), "How many degrees cover the range."),
        ]
    }

    var traits: Traits { Traits(isControl: true, threshold: minAngle == 0 ? .landing : nil) }

    var control: ControlSpec? {
        range.map { ControlSpec(range: $0, step: step, value: value, form: .dial(sweep: sweep)) }
    }

    var conflict: (keys: [String], message: String)? {
        guard value != nil && range == nil else { return control?.conflict }
        return (["value"], "a dial has a 'value' only within a 'range'; write one, such as 'range: [0, 100]'")
    }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(DialRecognizer(self, start)) }

    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        other is Self || traits.threshold?.isAlwaysReached(before: other, hasBetterRank: hasBetterRank, metrics) == true
    }
}

/// Adds up how far one finger goes round the centre of the frame.
private struct DialRecognizer: Recognizer {
    private enum State {
        case possible
        /// It has taken its finger from a list, and has yet to turn by `min_angle`.
        case gripped
        case turning
    }

    private let options: DialOptions
    private let metrics: SurfaceMetrics
    private let center: SurfacePoint
    private let landing: (position: SurfacePoint, time: Instant)
    private let isInList: Bool
    /// Set if it has a range: its value, and what its options say of that.
    private let control: (value: ControlValue, spec: ControlSpec)?
    /// The vector from the centre to the finger.
    private var radius: Vector
    private var angle = 0.0
    /// Whether the finger rested before it moved, or nil until it has moved.
    private var hasRested: Bool?
    private var state = State.possible
    /// Follows the steps of the value, or with no range the whole steps of the angle.
    private var stepper = Stepper(at: 0)
    /// With a range: the value when it began, as the finger asks for it before rounding, and as it is reported.
    private var values = (first: 0.0, exact: 0.0, current: 0.0)

    init(_ options: DialOptions, _ start: RunStart) {
        self.options = options
        metrics = start.metrics
        center = start.region.frame.center
        landing = (start.fingers.first.position, start.fingers.now)
        isInList = start.isInList { $0.canScroll(along: .any) }
        control = options.control.map { (start.gesture.value ?? ControlValue($0), $0) }
        radius = landing.position - center
    }

    var deadline: Instant { .never }

    private var steps: Int? {
        options.step.map {
            control == nil ? stepper.level.whole : ((values.current - values.first) / $0).rounded().whole
        }
    }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        switch (state, input) {
        case (_, .landed), (_, .moved):
            let turn = turn(to: fingers.first.position - center)
            angle += turn
            fingers.velocity.add(Vector(x: angle, y: 0), at: fingers.now)
            if state == .possible { return judge(fingers) }
            if state == .gripped { return beginIfTurned() }
            let former = stepper.level
            follow(turn)
            return options.step == nil || stepper.level != former ? .change : .none
        case (.turning, .lifted):
            control?.value.release(isCancelled: false)
            return .end
        case (_, .lifted): return .failLifted(after: .degrees(abs(angle)), needs: .degrees(options.minAngle))
        case (_, .won):
            state = .gripped
            return beginIfTurned()
        case (_, .timer): return .none
        }
    }

    mutating func cancel() {
        control?.value.release(isCancelled: true)
        values.current = control?.value.current ?? 0
    }

    func report(_ fingers: FingerGroup) -> Report {
        let velocity = fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.angle)
        return Report(
            position: fingers.first.position, fingers: 1,
            details: .dial(angle: angle, velocity: velocity.x, steps: steps, value: control.map { _ in values.current })
        )
    }

    private mutating func judge(_ fingers: FingerGroup) -> Action {
        let travel = (fingers.first.position - landing.position).length
        if hasRested == nil && travel.exceeds(metrics.points(Thresholds.dialRest.distance)) {
            hasRested = fingers.now - landing.time > Thresholds.dialRest.time
        }
        let hasTurned = abs(angle).reaches(options.minAngle)
        let reason = Phrase("turned {}", .degrees(angle))
        guard isInList else { return hasTurned ? .claim(reason) : .none }
        guard hasRested == true else { return hasTurned ? .claimAfter(.scroll, reason) : .none }
        // The list would take the finger before `min_angle`, so a finger that goes round is claimed as early as that.
        let arc = abs(angle) * .pi / 180 * radius.length
        let goesRound = travel.reaches(metrics.points(Thresholds.strokeDistance)) && arc > travel / 2
        return hasTurned || goesRound ? .claim(Phrase("rested, and then turned {}", .degrees(angle))) : .none
    }

    private mutating func beginIfTurned() -> Action {
        guard abs(angle).reaches(options.minAngle) else { return .none }
        state = .turning
        if let (value, spec) = control {
            value.take()
            values = (value.current, value.current, value.current)
            stepper = Stepper(at: spec.nearest(to: value.current))
        }
        follow(angle)
        return .begin
    }

    /// Takes a further turn into the steps and the value.
    private mutating func follow(_ turn: Double) {
        let margin = metrics.points(Thresholds.stepReversal) / max(radius.length, hub) * 180 / .pi
        guard let (value, spec) = control else {
            guard let step = options.step else { return }
            return stepper.follow(angle, margin: margin) { ($0 / step).snapped.rounded(.towardZero) }
        }
        let perDegree = spec.range.span / options.sweep
        let (low, high) = (min(spec.range.first, spec.range.last), max(spec.range.first, spec.range.last))
        values.exact = min(max(values.exact + turn * perDegree, low), high)
        // The finger cannot go past an end, so a step back to one needs no margin.
        let isFree = spec.step == nil || values.exact == low || values.exact == high
        stepper.follow(values.exact, margin: isFree ? 0 : margin * abs(perDegree), nearest: spec.nearest)
        if stepper.hasStepped { values.current = stepper.level }
        value.move(to: values.current)
    }

    private var hub: Double { metrics.points(Thresholds.dialHub) }

    /// Moves the finger, and returns how many degrees that has turned the dial.
    private mutating func turn(to next: Vector) -> Double {
        defer { radius = next }
        // A fast finger can cross the hub between two frames.
        let crossesHub = radius.dot(next) < 0 && abs(radius.cross(next)) < hub * (next - radius).length
        guard radius.length.reaches(hub) && next.length.reaches(hub) && !crossesHub else { return 0 }
        return atan2(radius.cross(next), radius.dot(next)) * 180 / .pi
    }
}
