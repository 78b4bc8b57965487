import TouchTools
import TouchValues

/// A command line, checked against its command.
struct Arguments {
    private(set) var operands: [String] = []
    private var values: [String: [String]] = [:]

    init(_ words: some Collection<String>, for command: Command) throws(CommandError) {
        var rest = ArraySlice(words)
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            guard word.hasPrefix("-") && word != "-" && Double(decimal: word) == nil else {
                operands.append(word)
                continue
            }
            let parts = word.drop { $0 == "-" }.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
                .map(String.init)
            let option = try Self.option(parts[0], spelled: word, of: command)
            guard option.isRepeatable || values[option.name] == nil else {
                throw .usage("--\(option.name) is given twice")
            }
            guard let name = option.value else {
                guard parts.count == 1 else { throw .usage("--\(option.name) takes no value") }
                values[option.name] = []
                continue
            }
            guard let value = parts.count > 1 ? parts[1] : rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()
            else {
                throw .usage("--\(option.name) needs a value: --\(option.name) \(name)")
            }
            values[option.name, default: []].append(value)
        }
        let required = command.operands.filter { !$0.hasPrefix("[") }
        if operands.count < required.count { throw .usage("\(required[operands.count]) is missing") }
        if operands.count > command.operands.count && !command.operands.contains(where: { $0.contains(".") }) {
            throw .usage("\(operands[command.operands.count].quoted) is one argument too many")
        }
    }

    subscript(option: String) -> String? { values[option]?.last }

    func has(_ option: String) -> Bool { values[option] != nil }
    func all(_ option: String) -> [String] { values[option] ?? [] }

    /// An option's value as `read` takes it, or nil if the option is absent.
    func value<Value>(_ option: String, _ wanted: String, _ read: (String) -> Value?) throws(CommandError)
        -> Value?
    {
        guard let text = self[option] else { return nil }
        guard let value = read(text) else { throw .usage("--\(option) must be \(wanted), not \(text.quoted)") }
        return value
    }

    private static func option(_ name: String, spelled word: String, of command: Command) throws(CommandError)
        -> Command.Option
    {
        if word.hasPrefix("--"), let option = command.options.first(where: { $0.name == name }) { return option }
        let nearest = Spelling.nearest(to: name, among: command.options.map(\.name) + ["help"])
        throw .usage("there is no option \(word.quoted)" + (nearest.map { "; did you mean '--\($0)'?" } ?? ""))
    }
}
