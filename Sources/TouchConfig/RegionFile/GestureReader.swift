import TouchCore
import TouchProtocol
import TouchValues

/// A surface's `defaults`: what each type starts from.
typealias GestureDefaults = [GestureType: GestureSpec]

/// Reads what all gestures have. Each type's own options are in its table.
enum GestureReader {
    /// The keys that a type may have under `defaults`.
    static let defaultKeys: [GestureType: Keys] = table { type in
        let (options, traits) = (type.defaultOptions, type.defaultOptions.traits)
        let fingers: [String] =
            (traits.isObserver || traits.isControl ? [] : ["fingers"])
            + (traits.leastFingers == 1 && !traits.scrolls ? ["multitouch"] : [])
        return Keys(options.keys + fingers + ["space", "priority"])
    }
    static let keys: [GestureType: Keys] = table { type in
        Keys(
            ["type", "name", "with"] + (defaultKeys[type]?.names ?? [])
                + (type.defaultOptions.traits.canFollow ? ["after"] : []))
    }
    private static let standard = table(GestureSpec.init)

    private static let anyTypesKeys = Keys(Set(keys.values.flatMap(\.names)).sorted())

    static func defaults(from value: Value) -> GestureDefaults? {
        guard let fields = value.fields(Keys(GestureType.allCases.map(\.rawValue)), of: "'defaults'") else {
            return nil
        }
        return table { type in
            let options = fields[type.rawValue]?.fields(defaultKeys[type] ?? [], of: "'defaults: \(type.rawValue)'")
            return options.map { gesture(from: $0, startingFrom: GestureSpec(type)) } ?? GestureSpec(type)
        }
    }

    static func gestures(from value: Value, _ defaults: GestureDefaults) -> [GestureSpec] {
        var gestures: [GestureSpec] = []
        var companions: [Value] = []
        var followers: [(index: Int, fields: Fields)] = []
        guard value.node.items?.count ?? 0 <= 256 else {
            return value.refuse("within the limit of 256 gestures in a region") ?? []
        }
        for item in value.list() {
            guard let type = type(of: item) else {
                if item.peek("type") != nil { _ = item.fields(anyTypesKeys, of: "a gesture") }
                continue
            }
            var gesture = defaults[type] ?? standard[type] ?? GestureSpec(type)
            if item.node.entries != nil, let fields = item.fields(keys[type] ?? [], of: "a \(type.rawValue)") {
                gesture = self.gesture(from: fields, startingFrom: gesture)
                companions += fields["with"]?.list() ?? []
                if gesture.leader != nil { followers.append((gestures.count, fields)) }
            }
            gesture.mark = item.mark
            gestures.append(gesture)
        }
        let names = companions.isEmpty ? [] : Set(gestures.map(\.name))
        for companion in companions {
            guard let name = companion.node.text, !names.contains(name) else { continue }
            companion.report(
                "'with' names no gesture of this region: \(name.quoted); \(value.document.advice(for: name, among: names.sorted()))"
            )
        }
        guard !followers.isEmpty else { return gestures }
        let presses = gestures.filter { $0.options.traits.canLead }
        let leaders = Dictionary(presses.map { ($0.name, $0) }) { first, _ in first }
        for (index, fields) in followers { follow(leaders, with: &gestures[index], fields) }
        return gestures
    }

    private static func type(of item: Value) -> GestureType? {
        guard let entries = item.node.entries else { return item.keyword() }
        if let type = item.peek("type") { return type.keyword() }
        let misspelt = entries.first { Spelling.nearest(to: $0.key, among: ["type"]) != nil && !$0.value.isNull }
        let found = misspelt.map { ", not \($0.key.quoted)" } ?? ""
        item.document.report(
            "a gesture needs a 'type'\(found); write {type: tap, count: 2}", at: misspelt?.mark ?? item.mark)
        return nil
    }

    private static func gesture(from fields: Fields, startingFrom base: GestureSpec) -> GestureSpec {
        var gesture = base
        fields.read("name", into: &gesture.name) { $0.name() }
        fields.read("priority", into: &gesture.priority) { $0.keyword() }
        fields.read("multitouch", into: &gesture.isMultitouch) { $0.flag() }
        fields.read("fingers", into: &gesture.fingers) { value in
            let limits = base.options.traits.leastFingers...ContactSet.capacity
            return value.node.items == nil ? value.integer(in: limits).map { $0...$0 } : value.range(within: limits)
        }
        if let value = fields["space"], let name = value.text() {
            gesture.space = name == "local" ? .local : name == "global" ? .global : .named(name)
            gesture.spaceMark = value.mark
        }
        gesture.leader = fields["after"]?.text()
        fields.read("with", into: &gesture.companions) { value in
            value.node.items?.count ?? 1 > 16
                ? value.refuse("within the limit of 16 names") : value.list().compactMap { $0.text() }
        }
        gesture.options.read(from: fields)
        if gesture.isMultitouch && gesture.fingers != 1...1 {
            // A default of `multitouch` just does not apply to such a gesture.
            fields["multitouch"]?.report("'multitouch' is for gestures of one finger; remove it or 'fingers'")
            gesture.isMultitouch = false
        }
        return gesture
    }

    /// A follower gets its leader's contacts, so it takes as many unless it says otherwise.
    private static func follow(_ leaders: [String: GestureSpec], with gesture: inout GestureSpec, _ fields: Fields) {
        let name = gesture.leader ?? ""
        let isTypeName = Spelling.folded(name) == Spelling.folded(GestureType.longPress.rawValue)
        guard let leader = leaders[name] ?? (isTypeName ? leaders[GestureType.longPress.rawValue] : nil) else {
            let advice = leaders.isEmpty ? "add one" : fields.document.advice(for: name, among: leaders.keys.sorted())
            fields["after"]?.report("'after' names no long_press of this region: \(name.quoted); \(advice)")
            return
        }
        gesture.leader = leader.name
        if fields["fingers"] == nil && fields["multitouch"] == nil {
            (gesture.fingers, gesture.isMultitouch) = (leader.fingers, leader.isMultitouch)
        }
    }

    private static func table<Entry>(_ entry: (GestureType) -> Entry) -> [GestureType: Entry] {
        Dictionary(GestureType.allCases.map { ($0, entry($0)) }) { first, _ in first }
    }
}
