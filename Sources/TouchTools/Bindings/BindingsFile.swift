import TouchConfig
import TouchProtocol
import TouchValues

package enum BindingsFile {
    private static let patternFields = ["region", "gesture", "surface", "device", "name"]
    private static let numberFields = ["fingers", "count"]
    private static let words: [String: [String]] = [
        "type": Subscription.types,
        "phase": Phase.allCases.map(\.rawValue),
        "direction": Direction.allCases.map(\.rawValue) + TwistDirection.allCases.map(\.rawValue),
        "reason": CancelReason.allCases.map(\.rawValue) + ["expired", "disconnected"],
        "tool": Tool.allCases.map(\.rawValue),
        "kind": ["touchscreen", "touchpad"],
    ]
    private static let whenKeys = Keys(patternFields + words.keys.sorted() + numberFields + ["inside", "code"])

    package static func parse(_ bytes: [UInt8], from path: String = "-", keys: KeyNames) throws(Diagnostics) -> (
        [Binding], warnings: [Diagnostic]
    ) {
        try Document.read(bytes, from: path, ifEmpty: "to have nothing in force, write 'bindings: []'") { root in
            guard let fields = root.fields(["bindings", "backlight_device", "desktop", "version"], of: "the file")
            else {
                return []
            }
            _ = fields["version"]?.integer(in: 1...1)
            var bindings = fields["bindings"]?.list().compactMap { binding(from: $0, keys) } ?? []
            let folder = fields["backlight_device"]?.exactText()
            let placements = fields["desktop"].map(DesktopPlacement.all) ?? []
            for index in bindings.indices {
                bindings[index].backlightFolder = folder
                bindings[index].placements = placements
            }
            return bindings
        }
    }

    private static func binding(from value: Value, _ keys: KeyNames) -> Binding? {
        guard
            let fields = value.fields(
                ["when", "run", "step", "key", "click", "backlight", "cooldown", "max_age"], of: "a binding")
        else {
            return nil
        }
        var binding = Binding()
        binding.line = value.mark.line
        if fields["when"] == nil {
            value.report("this binding has no 'when'; write one such as 'when: {region: admin, type: tap}'")
        }
        if ["run", "key", "click", "backlight"].allSatisfy({ fields[$0] == nil }) {
            value.report("this binding has no 'run', 'key', 'click' or 'backlight'; write what it is to do")
        }
        fields.read("key", into: &binding.chords) { value in
            (1...64).contains(value.node.items?.count ?? 1)
                ? value.list().compactMap(keys.chord) : value.refuse("1 to 64 chords")
        }
        binding.click = fields["click"]?.keyword()
        binding.backlight = fields["backlight"].flatMap(brightness)
        fields.read("cooldown", into: &binding.cooldown) { $0.is("none") ? .zero : $0.duration() }
        fields.read("max_age", into: &binding.maxAge) { $0.durationLimit(.positive) }
        fields.read("run", into: &binding.command, command)
        binding.step = fields["step"].flatMap(step)
        guard let when = fields["when"]?.fields(whenKeys, of: "'when'") else { return nil }
        binding.conditions = whenKeys.names.compactMap { key in when[key].map { (key, $0.list().compactMap(condition)) }
        }
        for entry in when.entries where entry.value.isEmpty {
            when.document.report(
                "'\(entry.key)' is empty, which never means 'all'; give it a value (in quotes if it starts with '#'), "
                    + "or remove it", at: entry.mark)
        }
        binding.regions = when["region"].map { $0.node.items ?? [$0.node] }?.compactMap(\.text) ?? []
        if binding.conditions.isEmpty && fields["when"]?.node.entries?.isEmpty == true {
            fields["when"]?.report("'when' is empty, and would match every event; name at least a region or a type")
        }
        if binding.step != nil {
            when["phase"]?.report("'step' follows a gesture through all its phases; remove 'phase'")
        }
        if let type = when["type"],
            GestureType.allCases.contains(where: { $0.isSingleEvent && type.is(Spelling.folded($0.rawValue)) })
        {
            warnOfOneEvent(type, when, hasStep: binding.step != nil)
        }
        return binding
    }

    private static func warnOfOneEvent(_ type: Value, _ when: Fields, hasStep: Bool) {
        let missesPhase = when["phase"].map { !$0.list().contains { $0.is("ended") } } ?? false
        guard missesPhase || (hasStep && type.is("tap")) else { return }
        type.document.report(
            "this binding can never run: the gesture is one 'ended' event, unless it has 'announce'; "
                + "remove '\(missesPhase ? "phase" : "step")'",
            at: type.mark, severity: .warning)
    }

    private static func condition(from value: Value) -> Binding.Condition? {
        if numberFields.contains(value.key) { return value.integer(in: 1...100).map { .number(Double($0)) } }
        if value.key == "inside" { return value.flag().map { .word("\($0)") } }
        guard let known = words[value.key] else { return value.text().map { .pattern(Glob($0)) } }
        return value.word(among: known).map { .word($0) }
    }

    /// A bare number is a percentage too, unless it may be meant as a share of 1.
    private static func brightness(from value: Value) -> Binding.Brightness? {
        if let isOn = value.truth { return isOn ? .on : .percent(0) }
        guard let (amount, unit) = value.quantity, unit == "%" || (unit.isEmpty && (amount == 0 || amount > 1)),
            (0...100).contains(amount)
        else { return value.refuse("on, off, or a percentage from 0% to 100%") }
        return .percent(amount)
    }

    private static func command(from value: Value) -> [String]? {
        let words = value.node.text.map { ["/bin/sh", "-c", $0] } ?? value.list().compactMap { $0.text() }
        guard !words.contains(where: { $0.utf8.contains(0) }) else {
            value.report("'run' holds U+0000, which no command can; remove it")
            return nil
        }
        return value.node.items?.isEmpty == true || value.node.text?.trimmed == "" ? value.refuse("a command") : words
    }

    private static func step(from value: Value) -> Binding.Step? {
        guard let fields = value.fields(["y", "x", "scale", "angle", "value", "steps", "repeats"], of: "'step'") else {
            return nil
        }
        guard fields.entries.count == 1, let key = fields.entries.first?.key, let amount = fields[key] else {
            value.report("'step' takes exactly one of x, y, scale, angle, value, steps and repeats, such as {y: -20}")
            return nil
        }
        guard let size = amount.number() else { return nil }
        return abs(size) < 1e-3 ? amount.refuse("the size of a step") : Binding.Step(quantity: key, size: size)
    }
}

extension JSON {
    /// True for nothing, blank text, and a list that has no item or a blank one.
    fileprivate var isEmpty: Bool {
        isNull || text?.trimmed == "" || items.map { $0.isEmpty || $0.contains { $0.text?.trimmed == "" } } == true
    }
}
