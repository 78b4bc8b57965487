import TouchCore
import TouchProtocol
import TouchValues

/// Reads any type's own options by its table.
extension GestureOptions {
    var keys: [String] { Self.table.map(\.key) }

    mutating func read(from fields: Fields) {
        for option in Self.table {
            guard let value = fields[option.key] else { continue }
            func set<Result>(_ path: WritableKeyPath<Self, Result>, _ result: Result?) {
                if let result { self[keyPath: path] = result }
            }
            switch option.kind {
            case .integer(let path, let range): set(path, value.integer(in: range))
            case .length(let path): set(path, value.length())
            case .lengthLimit(let path): set(path, value.lengthLimit())
            case .durationLimit(let path): set(path, value.durationLimit())
            case .optionalLength(let path): self[keyPath: path] = value.length()
            case .degrees(let path, let isPositive): set(path, value.degrees(isPositive ? .positive : .notNegative))
            case .number(let path): self[keyPath: path] = value.number()
            case .optionalRange(let path): self[keyPath: path] = value.is("none") ? nil : value.valueRange()
            case .snap(let path): self[keyPath: path] = value.is("none") ? nil : value.snap()
            case .flag(let path): set(path, value.flag())
            case .step(let path, let isAngle):
                self[keyPath: path] = value.is("none") ? nil : value.step(isAngle: isAngle)
            case .range(let path): set(path, value.valueRange())
            case .size(let path): self[keyPath: path] = value.is("none") ? nil : value.sizeSpec(.positive)
            case .repetition(let path): self[keyPath: path] = value.repetition(over: self[keyPath: path])
            case .directions(let path): set(path, value.directions())
            case .word(let words, _, let setWord): if let word = value.word(among: words) { setWord(&self, word) }
            }
        }
        if let conflict { conflict.keys.lazy.compactMap { fields[$0] }.first?.report(conflict.message) }
    }
}

extension Value {
    fileprivate func degrees(_ sign: Sign) -> Double? { amount(in: "degrees", "deg", "°", sign: sign) }

    fileprivate func step(isAngle: Bool) -> Double? {
        guard let step = isAngle ? degrees(.positive) : number() else { return nil }
        return step < 1e-6 ? refuse("above 0, or none") : step
    }

    fileprivate func snap() -> Snap? {
        guard node.text?.trimmed.first?.isLetter == true else { return length(.positive).map(Snap.every) }
        return word(among: ["page"], or: ["none", "a length"]).map { _ in .page }
    }

    fileprivate func valueRange() -> ValueRange? {
        let ends = tuple("first", "last")?.map { $0.number() }
        guard let first = ends?[0], let last = ends?[1] else { return nil }
        guard abs(last - first) >= 1e-6 else {
            report("'\(key)' is empty; write two different numbers, such as [0, 100]")
            return nil
        }
        return ValueRange(from: first, to: last)
    }

    /// What it leaves out comes from the surface's `defaults`.
    fileprivate func repetition(over base: Repetition?) -> Repetition? {
        var repetition = base ?? Repetition()
        if let isOn = `is`("none") ? false : truth { return isOn ? repetition : nil }
        guard node.entries != nil, let fields = fields(["after", "every"], of: "'repeat'") else {
            return refuse("true, none, or a map such as {after: 400ms, every: 100ms}")
        }
        fields.read("after", into: &repetition.after) { $0.duration() }
        fields.read("every", into: &repetition.every) { value in
            value.duration().flatMap {
                $0 < Repetition.shortestPeriod ? value.renamed("repeat: every").refuse("10ms or more") : $0
            }
        }
        return repetition
    }

    fileprivate func directions() -> CaseSet<Direction>? {
        guard node.items?.isEmpty != true else { return refuse("at least one direction") }
        return list().reduce(into: []) { all, item in
            if item.is("any") {
                all.formUnion(.any)
            } else if let direction: Direction = item.keyword(or: ["any"]) {
                all.insert(CaseSet(of: [direction]))
            }
        }
    }
}
