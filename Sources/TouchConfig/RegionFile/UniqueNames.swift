import TouchValues

/// Reads required names, and refuses one that it has seen.
struct UniqueNames {
    private let noun: String
    private var marks: [String: Mark] = [:]

    init(of noun: String) { self.noun = noun }

    mutating func read(from fields: Fields) -> String {
        guard let value = fields["name"] else {
            fields.document.report(
                "this \(noun) has no 'name'; give it one (in quotes, if it is the word null)", at: fields.mark)
            return ""
        }
        guard let name = value.name() else { return "" }
        if let first = marks.updateValue(value.mark, forKey: name) {
            value.report("the \(noun) name \(name.quoted) is already used on line \(first.line); choose another")
        }
        return name
    }
}
