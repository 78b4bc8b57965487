/// A shell pattern: `*`, `?`, `[a-z]`, `[!a-z]` and `\`. It always matches its own text, brackets and all.
///
/// Unlike `fnmatch`, it needs no locale to take `?` for a character rather than a byte.
package struct Glob: Equatable, Sendable {
    private enum Token: Equatable {
        case anything
        case one(of: [ClosedRange<UInt32>], negated: Bool)
        case literal(UInt32)
    }

    package let pattern: String
    private let tokens: [Token]

    package init(_ pattern: String) {
        self.pattern = pattern
        var tokens: [Token] = []
        var rest = ArraySlice(pattern.unicodeScalars)
        let lastBracket = rest.lastIndex(of: "]") ?? -1
        while let scalar = rest.popFirst() {
            switch scalar {
            case "*": if tokens.last != .anything { tokens.append(.anything) }
            case "?": tokens.append(.one(of: [], negated: true))
            case "\\": tokens.append(.literal((rest.popFirst() ?? scalar).value))
            case "[" where rest.startIndex < lastBracket: tokens.append(Self.set(from: &rest) ?? .literal(scalar.value))
            default: tokens.append(.literal(scalar.value))
            }
        }
        self.tokens = tokens
    }

    package func matches(_ text: String) -> Bool {
        if text == pattern { return true }
        let scalars = text.unicodeScalars
        var (position, next) = (scalars.startIndex, 0)
        var retry: (position: String.Index, next: Int)?
        while position < scalars.endIndex {
            if next < tokens.count, case .anything = tokens[next] {
                next += 1
                retry = (position, next)
            } else if next < tokens.count && accepts(tokens[next], scalars[position].value) {
                (position, next) = (scalars.index(after: position), next + 1)
            } else if let star = retry {
                (position, next) = (scalars.index(after: star.position), star.next)
                retry = (position, next)
            } else {
                return false
            }
        }
        return tokens[next...].allSatisfy { $0 == .anything }
    }

    /// The pattern that matches just `text`.
    package static func escaping(_ text: String) -> String {
        text.replacing { "*?[\\".unicodeScalars.contains($0) ? "\\\($0)" : nil }
    }

    private func accepts(_ token: Token, _ value: UInt32) -> Bool {
        switch token {
        case .anything: true
        case .literal(let wanted): wanted == value
        case .one(let ranges, let negated): ranges.contains { $0.contains(value) } != negated
        }
    }

    private static func set(from rest: inout ArraySlice<Unicode.Scalar>) -> Token? {
        let negated = rest.first == "!" || rest.first == "^"
        let body = rest.dropFirst(negated ? 1 : 0)
        guard let end = body.dropFirst().firstIndex(of: "]") else { return nil }
        var members = body[..<end]
        var ranges: [ClosedRange<UInt32>] = []
        while let low = members.popFirst() {
            let high = members.count > 1 && members.first == "-" ? members.dropFirst().first : nil
            if high != nil { members = members.dropFirst(2) }
            ranges.append(low.value...max(low.value, (high ?? low).value))
        }
        rest = rest[(end + 1)...]
        return .one(of: ranges, negated: negated)
    }
}
