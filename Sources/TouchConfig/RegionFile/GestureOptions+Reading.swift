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
            case .degrees(let path): set(path, value.amount(in: "degrees", "deg", "°", sign: .notNegative))
            case .directions(let path): set(path, value.directions())
            case .word(let words, _, let setWord): if let word = value.word(among: words) { setWord(&self, word) }
            }
        }
        if let conflict { conflict.keys.lazy.compactMap { fields[$0] }.first?.report(conflict.message) }
    }
}

extension Value {
    fileprivate func directions() -> Set<Direction>? {
        guard node.items?.isEmpty != true else { return refuse("at least one direction") }
        return list().reduce(into: []) { all, item in
            if item.is("any") {
                all.formUnion(Direction.any)
            } else if let direction: Direction = item.keyword(or: ["any"]) {
                all.insert(direction)
            }
        }
    }
}
