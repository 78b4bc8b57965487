import TouchProtocol
import TouchValues

/// Reads the regions' `data` as JSON, within the limits on one region's and on all.
struct DataReader {
    private static let limit = 4096
    private static let totalLimit = 16 << 20

    private var total = 0

    mutating func read(_ value: Value) -> String? {
        guard total <= Self.totalLimit else { return nil }
        var room = Self.limit
        let text = Self.typed(value.node, &room, value.document).encoded
        guard room >= 0 && text.utf8.count <= Self.limit else {
            value.report("'data' is larger than the limit of 4 KiB as JSON; keep the rest in the program")
            return nil
        }
        total += text.utf8.count
        if total > Self.totalLimit { value.report("all regions' 'data' is larger than the limit of 16 MiB; use less") }
        return text
    }

    /// A value in which only numbers, `true` and `false` are unquoted. Its text is taken from `room`, and it is cut short
    /// once that is negative, since an alias can make it huge.
    private static func typed(_ node: JSON, _ room: inout Int, _ document: Document) -> JSON {
        room -= max(node.text?.utf8.count ?? 0, 1)
        guard room >= 0 else { return .null }
        switch node.content {
        case .null, .scalar(_, isQuoted: true): return node
        case .scalar(let text, isQuoted: false): return literal(for: text).map(JSON.literal) ?? JSON(text)
        case .list(let items): return .array(items.prefix(limit).map { typed($0, &room, document) })
        case .map(let entries):
            var keys: Set<String> = []
            return .object(
                entries.prefix(limit).map { entry in
                    room -= entry.key.utf8.count
                    guard room >= 0 else { return ("", .null) }
                    if !keys.insert(entry.key).inserted {
                        document.report("\(entry.key.quoted) is repeated; keep one", at: entry.mark)
                    }
                    return (entry.key, typed(entry.value, &room, document))
                })
        }
    }

    /// How JSON writes an unquoted flag or number. A number with a leading zero, such as 007, stays text.
    private static func literal(for text: String) -> String? {
        if let flag = Bool(text.lowercased()) { return "\(flag)" }
        if text.hasPrefix("0x") { return UInt64(text.dropFirst(2), radix: 16).map { "\($0)" } }
        let digits = Array(text.utf8.drop { $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: "+") })
        let hasLeadingZero = digits.count > 1 && digits[0] == UInt8(ascii: "0") && digits[1].isDigit
        guard let number = Double(decimal: text), number.isFinite, !hasLeadingZero else { return nil }
        guard digits.allSatisfy(\.isDigit) else { return "\(number)" }
        return (text.hasPrefix("-") ? "-" : "") + String(decoding: digits, as: UTF8.self)
    }
}
