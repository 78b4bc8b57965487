import TouchCore
import TouchProtocol
import TouchValues

/// A gesture type's own options, as the file spells them.
protocol ReadableOptions: GestureOptions {
    static var keys: [String] { get }
    init()
    mutating func read(from fields: Fields)
}

extension GestureType {
    var options: any ReadableOptions.Type {
        switch self {
        case .touch: TouchOptions.self
        case .tap: TapOptions.self
        case .longPress: LongPressOptions.self
        case .drag: DragOptions.self
        case .swipe: SwipeOptions.self
        case .pinch: PinchOptions.self
        case .rotate: RotateOptions.self
        }
    }

    var needsTwoFingers: Bool { self == .pinch || self == .rotate }
}

extension TouchOptions: ReadableOptions {
    static let keys = ["outside"]

    mutating func read(from fields: Fields) {
        fields.read("outside", into: &outside) { $0.keyword() }
    }
}

extension TapOptions: ReadableOptions {
    static let keys = ["count", "max_distance", "max_duration", "max_interval", "max_spread"]

    mutating func read(from fields: Fields) {
        fields.read("count", into: &count) { $0.integer(in: 1...100) }
        fields.read("max_distance", into: &maxDistance) { $0.lengthLimit() }
        fields.read("max_duration", into: &maxDuration) { $0.durationLimit() }
        fields.read("max_interval", into: &maxInterval) { $0.durationLimit() }
        fields.read("max_spread", into: &maxSpread) { $0.lengthLimit() }
    }
}

extension LongPressOptions: ReadableOptions {
    static let keys = ["min_duration", "max_distance"]

    mutating func read(from fields: Fields) {
        fields.read("min_duration", into: &minDuration) { $0.durationLimit() }
        fields.read("max_distance", into: &maxDistance) { $0.lengthLimit() }
    }
}

extension DragOptions: ReadableOptions {
    static let keys = ["min_distance", "axis"]

    mutating func read(from fields: Fields) {
        fields.read("min_distance", into: &minDistance) { $0.length() }
        fields.read("axis", into: &axis) { $0.keyword() }
        if axis != .any && minDistance.amount == 0 {
            (fields["axis"] ?? fields["min_distance"])?.report(
                "an 'axis' needs a 'min_distance' above 0, in which to tell the direction; raise it, or remove the axis"
            )
        }
    }
}

extension SwipeOptions: ReadableOptions {
    static let keys = ["direction", "min_distance", "max_duration"]

    mutating func read(from fields: Fields) {
        fields.read("direction", into: &directions) { value in
            guard value.node.items?.isEmpty != true else { return value.refuse("at least one direction") }
            return value.list().reduce(into: []) { all, item in
                if item.is("any") {
                    all.formUnion(Self.anyDirection)
                } else if let direction: Direction = item.keyword(or: ["any"]) {
                    all.insert(direction)
                }
            }
        }
        fields.read("min_distance", into: &minDistance) { $0.length() }
        fields.read("max_duration", into: &maxDuration) { $0.durationLimit() }
    }
}

extension PinchOptions: ReadableOptions {
    static let keys = ["min_distance"]

    mutating func read(from fields: Fields) {
        fields.read("min_distance", into: &minDistance) { $0.length() }
    }
}

extension RotateOptions: ReadableOptions {
    static let keys = ["min_angle"]

    mutating func read(from fields: Fields) {
        fields.read("min_angle", into: &minAngle) { $0.amount(in: "degrees", "deg", "°", sign: .notNegative) }
    }
}
