import TouchValues

struct SliderOptions: GestureOptions {
    enum Axis: String, CaseIterable, Sendable {
        case horizontal, vertical
    }

    var range = ValueRange(from: 0, to: 1)
    var step: Double?
    var value: Double?
    var thumb = Length.points(0)
    var axis = Axis.horizontal
    /// How far the finger has to move, or nil if that depends on whether the slider lies across a list.
    var minDistance: Length?

    static var table: [Option<Self>] {
        [
            Option("range", .range(\.range), "The values at the left or bottom edge, and at the right or top."),
            Option("step", .step(\.step, isAngle: false), "What the value is rounded to."),
            Option("value", .number(\.value), "The value to start with, in place of the first of 'range'."),
            Option("thumb", .length(\.thumb), "The length of the thumb, which a finger moves from where it is."),
            Option("axis", .keyword(\.axis), "The axis along which the value changes."),
            Option(
                "min_distance", .optionalLength(\.minDistance),
                "How far the finger moves along it before it begins, in place of 0, or 2.5mm across a list."),
        ]
    }

    var traits: Traits {
        let threshold = minDistance.flatMap { $0.amount == 0 ? nil : TravelThreshold(distance: $0, axis: travelAxis) }
        return Traits(isControl: true, threshold: threshold ?? .landing)
    }

    var control: ControlSpec? { spec }
    var conflict: (keys: [String], message: String)? { spec.conflict }

    fileprivate var travelAxis: TravelAxis { axis == .horizontal ? .horizontal : .vertical }
    fileprivate var spec: ControlSpec {
        ControlSpec(range: range, step: step, value: value, form: .slider(isVertical: axis == .vertical, thumb: thumb))
    }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(SliderRecognizer(self, start)) }
}

/// Sets a value by where one finger is along the frame.
private struct SliderRecognizer: Recognizer {
    private enum State {
        case possible, sliding
        /// The finger has lifted before anything won, and the slider waits to win.
        case tapped
    }

    private let spec: ControlSpec
    private let control: ControlValue
    private let axis: TravelAxis
    private let frame: Rect
    private let start: SurfacePoint
    private let minDistance: Double
    /// Set across a list, where a tap counts too: how far a stroke along the list may go and still be one.
    private let tapDistance: Double?
    /// The thumb's share of the slider's length.
    private let thumbShare: Double
    /// The margin of a step back, in the units of the range.
    private let margin: Double
    /// Set if the finger has landed on the thumb: the value then, and how far that is from the finger's.
    private var grip: (value: Double, shift: Double)?
    private var stepper = Stepper(at: 0)
    private var state = State.possible
    private var value = 0.0

    init(_ options: SliderOptions, _ start: RunStart) {
        let (metrics, axis) = (start.metrics, options.travelAxis)
        spec = options.spec
        control = start.gesture.value ?? ControlValue(spec)
        self.axis = axis
        frame = start.region.frame
        self.start = start.fingers.first.position
        let isAcrossList = options.minDistance == nil && start.isInList { $0.axis != axis }
        minDistance = metrics.points(options.minDistance ?? (isAcrossList ? Thresholds.strokeDistance : .points(0)))
        tapDistance = isAcrossList ? metrics.points(Thresholds.committedDistance) : nil

        let lengths = spec.lengths(in: frame, metrics) ?? (1, 0)
        thumbShare = lengths.thumb < lengths.slider ? lengths.thumb / lengths.slider : 0
        let perPoint = abs(spec.range.span) / (lengths.slider * (1 - thumbShare))
        margin = spec.step == nil ? 0 : metrics.points(Thresholds.stepReversal) * perPoint
        let shift = control.current - exactValue(at: self.start)
        if thumbShare > 0 && !(abs(shift) / perPoint).exceeds(lengths.thumb / 2) { grip = (control.current, shift) }
        stepper = Stepper(at: spec.nearest(to: exactValue(at: self.start)))
    }

    var deadline: Instant { .never }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        let translation = fingers.first.position - start
        switch (state, input) {
        case (.possible, .landed), (.possible, .moved):
            follow(fingers.first.position)
            return axis.judge(
                translation, needing: axis.leads(in: translation) ? minDistance : tapDistance ?? minDistance)
        case (.possible, .lifted):
            guard tapDistance != nil else {
                return .failLifted(after: .length(translation.length), needs: .length(minDistance))
            }
            state = .tapped
            return .finalClaim(Phrase("tapped in a list"))
        case (.possible, .won):
            state = .sliding
            control.take()
            control.move(to: value)
            return .begin
        case (.tapped, .won):
            control.set(value)
            return .beginAndEnd
        case (.sliding, .moved):
            let former = value
            follow(fingers.first.position)
            guard value != former else { return .none }
            control.move(to: value)
            return .change
        case (.sliding, .lifted):
            control.release(isCancelled: false)
            return .end
        case (.possible, .timer), (.sliding, _), (.tapped, _): return .none
        }
    }

    mutating func cancel() {
        control.release(isCancelled: true)
        value = control.current
    }

    func report(_ fingers: FingerGroup) -> Report {
        Report(position: fingers.first.position, fingers: 1, details: .slider(value: value))
    }

    /// The value that a finger here asks for, before it is rounded and kept within the range.
    private func exactValue(at position: SurfacePoint) -> Double {
        let unit = frame.unitPoint(of: position)
        let share = ((axis == .horizontal ? unit.x : 1 - unit.y) - thumbShare / 2) / (1 - thumbShare)
        return spec.range.first + share * spec.range.span + (grip?.shift ?? 0)
    }

    private mutating func follow(_ position: SurfacePoint) {
        stepper.follow(exactValue(at: position), margin: margin, nearest: spec.nearest)
        // A value between two steps stays until the finger makes a step.
        value = stepper.hasStepped ? stepper.level : grip?.value ?? stepper.level
    }
}
