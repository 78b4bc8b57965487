import TouchValues

/// The values at the two ends of a slider. The first may be the larger.
package struct ValueRange: Hashable, Sendable {
    package let first: Double
    package let last: Double

    package init(from first: Double, to last: Double) { (self.first, self.last) = (first, last) }
}

struct SliderOptions: GestureOptions {
    enum Axis: String, CaseIterable, Sendable {
        case horizontal, vertical
    }

    var range = ValueRange(from: 0, to: 1)
    var step: Double?
    var axis = Axis.horizontal
    var minDistance = Length.points(0)

    static var table: [Option<Self>] {
        [
            Option("range", .range(\.range), "The values at the left or bottom edge, and at the right or top."),
            Option("step", .step(\.step, isAngle: false), "What the value is rounded to."),
            Option("axis", .keyword(\.axis), "The axis along which the value changes."),
            Option("min_distance", .length(\.minDistance), "How far the finger moves along it before it begins."),
        ]
    }

    var traits: Traits {
        let threshold = minDistance.amount == 0 ? .landing : TravelThreshold(distance: minDistance, axis: travelAxis)
        return Traits(isControl: true, threshold: threshold)
    }

    fileprivate var travelAxis: TravelAxis { axis == .horizontal ? .horizontal : .vertical }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(SliderRecognizer(self, start)) }

    fileprivate func value(at unit: UnitPoint) -> Double {
        let distance = (axis == .horizontal ? unit.x : 1 - unit.y) * (range.last - range.first)
        let value = range.first + (step.map { (distance / $0).snapped.rounded() * $0 } ?? distance)
        return min(max(value, min(range.first, range.last)), max(range.first, range.last)).snapped
    }
}

/// Reports where one finger is along the frame.
private struct SliderRecognizer: Recognizer {
    private let options: SliderOptions
    private let minDistance: Double
    private let frame: Rect
    private let start: SurfacePoint
    private var hasBegun = false
    private var value = 0.0

    init(_ options: SliderOptions, _ start: RunStart) {
        (self.options, minDistance) = (options, start.metrics.points(options.minDistance))
        (frame, self.start) = (start.region.frame, start.fingers.first.position)
    }

    var deadline: Instant { .never }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        let (position, former) = (fingers.first.position, value)
        value = options.value(at: frame.unitPoint(of: position))
        switch input {
        case .landed, .moved:
            guard hasBegun else { return options.travelAxis.judge(position - start, needing: minDistance) }
            return value == former ? .none : .change
        case .lifted:
            return hasBegun ? .end : .failLifted(after: .length((position - start).length), needs: .length(minDistance))
        case .won:
            hasBegun = true
            return .begin
        case .timer: return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        Report(position: fingers.first.position, fingers: 1, details: .slider(value: value))
    }
}
