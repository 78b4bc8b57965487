import TouchCore
import TouchProtocol
import TouchValues

extension GestureType {
    /// The keys of a gesture of this type, in a region or under `defaults`.
    func schema(asDefaults: Bool) -> Schema {
        let count = Schema.integer(defaultOptions.traits.leastFingers...ContactSet.capacity)
        let common = [
            Schema.Key("type", .words([rawValue]), "The type of gesture.", isRequired: true),
            Schema.Key("name", .text, "What events call it. Default: its type."),
            Schema.Key("fingers", .anyOf([count, .tuple(count, count)]), "A number, or [min, max]."),
            Schema.Key("multitouch", .flag, "Run once for each contact."),
            Schema.Key("space", .text, "local, global, or a region's name. Default: local."),
            Schema.Key("priority", .words(GestureSpec.Priority.self), "Default: normal."),
            Schema.Key("with", .anyOf([.text, .text.list()]), "The gestures of its region that are no rivals of it."),
            Schema.Key("after", .text, "The long press that arms it."),
        ]
        let names = (asDefaults ? GestureReader.defaultKeys : GestureReader.keys)[self]?.names ?? []
        let known = common + defaultOptions.schemaKeys
        return .map(names.compactMap { name in known.first { $0.name == name } })
    }
}

extension GestureOptions {
    /// The rows of the table, with these options as their defaults.
    fileprivate var schemaKeys: [Schema.Key] {
        func text(_ length: Length) -> String {
            if case .millimetres(let amount) = length {
                amount.brief + "mm"
            } else {
                length == .unlimited ? "none" : length.amount.brief
            }
        }
        func text(_ time: Interval) -> String { time == .forever ? "none" : (time.seconds * 1000).brief + "ms" }
        let direction = Schema.words(["any"] + Direction.allCases.map(\.rawValue))
        return Self.table.map { option in
            let (value, standard): (Schema, String) =
                switch option.kind {
                case .integer(let path, let range): (.integer(range), "\(self[keyPath: path])")
                case .length(let path): (.named("length"), text(self[keyPath: path]))
                case .lengthLimit(let path): (.named("length").orNone, text(self[keyPath: path]))
                case .durationLimit(let path): (.named("duration").orNone, text(self[keyPath: path]))
                case .optionalLength: (.named("length"), "none")
                case .number: (.number, "none")
                case .optionalRange: (Schema.tuple(.number, .number).orNone, "none")
                case .snap: (.anyOf([.positive, .quantity(unit: "(pt|mm)?"), .words(["page", "none"])]), "none")
                case .degrees(let path, let isPositive):
                    (
                        .anyOf([isPositive ? .positive : .notNegative, .quantity(unit: "(degrees|deg|°)?")]),
                        self[keyPath: path].brief
                    )
                case .flag(let path): (.flag, "\(self[keyPath: path])")
                case .step(let path, let isAngle):
                    (
                        (isAngle ? Schema.anyOf([.positive, .quantity(unit: "(degrees|deg|°)?")]) : .positive).orNone,
                        self[keyPath: path]?.brief ?? "none"
                    )
                case .range(let path):
                    (
                        .tuple(.number, .number),
                        "[\(self[keyPath: path].first.brief), \(self[keyPath: path].last.brief)]"
                    )
                case .size: (Schema.tuple(.named("extent"), .named("extent")).orNone, "none")
                case .repetition: (Schema.anyOf([.flag, .named("repeat")]).orNone, "none")
                case .directions(let path):
                    (
                        .anyOf([direction, direction.list(count: 1...9)]),
                        self[keyPath: path] == .any
                            ? "any"
                            : Direction.allCases.filter { $0.isIn(self[keyPath: path]) }.map(\.rawValue).sorted()
                                .joined(
                                    separator: ", ")
                    )
                case .word(let words, let get, _): (.words(words), get(self))
                }
            return Schema.Key(option.key, value, "\(option.summary) Default: \(standard).")
        }
    }
}
