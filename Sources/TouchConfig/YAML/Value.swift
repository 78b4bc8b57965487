import TouchProtocol
import TouchValues

/// The value of a key. Each way of reading it returns nil, and reports why, if it is not of that kind.
package struct Value {
    package let key: String
    package let node: JSON
    package let document: Document

    package var mark: Mark { node.mark }

    /// Whether it is this keyword, however spelled.
    package func `is`(_ word: String) -> Bool { node.text.map { Spelling.folded($0.trimmed) == word } ?? false }

    package func report(_ message: @autoclosure () -> String) { document.report(message(), at: mark) }

    package func warn(_ message: @autoclosure () -> String) { document.report(message(), at: mark, severity: .warning) }

    /// Text that has to equal other text, and so must not hold what a word processor or a web page slips in.
    package func exactText() -> String? {
        guard let text = text() else { return nil }
        for scalar in text.unicodeScalars where !scalar.isASCII {
            let (kind, remedy) =
                switch scalar.value {
                case 0x2018...0x201f: ("a curly quote", "write straight quotes, or none")
                case 0xa0, 0x2007, 0x202f: ("a no-break space", "write a plain space, or none")
                case 0x200b, 0x2060, 0xfeff: ("a zero-width space", "type the text afresh")
                default: ("", "")
                }
            guard !kind.isEmpty else { continue }
            warn("'\(key)' keeps \(kind) (\(scalar.codePoint)) as part of \(text.quoted); \(remedy)")
            break
        }
        return text
    }

    /// Reports that it should have been something else.
    package func refuse<Result>(_ wanted: @autoclosure () -> String) -> Result? {
        report("'\(key)' must be \(wanted()), not \(described)")
        return nil
    }

    package func text() -> String? { node.text ?? refuse("text") }

    package func flag() -> Bool? { truth ?? refuse("true or false") }

    /// Nil, and no error, if it is no flag.
    package var truth: Bool? {
        `is`("true") || `is`("yes") || `is`("on") ? true : `is`("false") || `is`("no") || `is`("off") ? false : nil
    }

    package func number(in range: ClosedRange<Double> = -1e6...1e6) -> Double? {
        guard let number = node.text.flatMap({ Double(decimal: $0.trimmed) }), range.contains(number) else {
            return refuse("a number from \(range.lowerBound.precise) to \(range.upperBound.precise)")
        }
        return number
    }

    package func integer<Result: FixedWidthInteger>(in range: ClosedRange<Result>) -> Result? {
        let number = node.text.flatMap { Double(decimal: $0.trimmed) }.flatMap { Result(exactly: $0) }
        guard let number, range.contains(number) else {
            return refuse("a whole number from \(range.lowerBound) to \(range.upperBound)")
        }
        return number
    }

    package func keyword<Word: CaseIterable & RawRepresentable<String>>(or others: [String] = []) -> Word? {
        node.text.flatMap(Word.init) ?? word(among: Word.allCases.map(\.rawValue), or: others).flatMap(Word.init)
    }

    /// The known word that it is a spelling of. `others` are only offered in a message.
    package func word(among known: [String], or others: [String] = []) -> String? {
        guard let text = node.text?.trimmed else { return refuse((known + others).listed()) }
        if let word = known.first(where: { self.is(Spelling.folded($0)) }) { return word }
        report("'\(key)' cannot be \(described); \(Spelling.advice(for: text, among: known + others))")
        return nil
    }

    /// A single word counts as a list of one.
    package func list() -> [Value] {
        if node.text != nil { return [self] }
        let items = node.items ?? refuse("a list, in square brackets or with a '- ' before each item") ?? []
        return items.map { Value(key: key, node: $0, document: document) }
    }

    /// A list of exactly these things.
    package func tuple(_ names: String...) -> [Value]? {
        guard let items = node.items, items.count == names.count else {
            let hint = node.items?.count ?? 0 > names.count ? " (a decimal point is '.', never ',')" : ""
            return refuse("[\(names.joined(separator: ", "))]\(hint)")
        }
        return list()
    }

    /// A map that may have these keys and no others. `owner` is what a message calls it.
    package func fields(_ keys: Keys, of owner: @autoclosure () -> String) -> Fields? {
        guard let entries = node.entries else {
            report("\(owner()) must be a map, such as {\(keys.names.first ?? "key"): ...}, not \(described)")
            return nil
        }
        var fields = Fields(document: document, mark: mark)
        for entry in entries {
            guard let name = keys.name(for: entry.key) else {
                document.report(
                    "\(owner()) has no key \(Self.describe(entry.key)); \(keys.advice(for: entry.key))", at: entry.mark)
                continue
            }
            if let first = fields.entries.first(where: { $0.key == name }) {
                document.report(
                    "\(entry.key.quoted) is repeated; keep either this one or that on line \(first.mark.line)",
                    at: entry.mark)
                continue
            }
            fields.entries.append(JSON.Entry(key: name, mark: entry.mark, value: entry.value))
        }
        return fields
    }

    /// One key of a map, before it is known which others the map may have.
    package func peek(_ key: String) -> Value? {
        let entry = node.entries?.first { $0.key == key || Spelling.folded($0.key) == key }
        return entry.flatMap { $0.value.isNull ? nil : Value(key: key, node: $0.value, document: document) }
    }

    package func renamed(_ key: String) -> Value { Value(key: key, node: node, document: document) }

    private var described: String {
        switch node.content {
        case .null: "empty"
        case .scalar(let text, _): Self.describe(text)
        case .list(let items): "a list of \(items.count)"
        case .map: "a map"
        }
    }

    /// Names the characters that word processors slip in, since they look like the right ones.
    private static func describe(_ text: String) -> String {
        let odd = text.unicodeScalars.first { !$0.isASCII && (!$0.properties.isAlphabetic || $0.value >= 0xff00) }
        return text.quoted + (odd.map { " (which holds \($0.codePoint))" } ?? "")
    }
}
