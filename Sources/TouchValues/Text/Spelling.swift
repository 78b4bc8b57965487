/// Compares the words that people type with the words that touchd knows.
package enum Spelling {
    /// The form in which `longPress`, `long-press` and `LONG_PRESS` are equal.
    package static func folded(_ word: String) -> String {
        let bytes = word.utf8.lazy.filter { $0 != UInt8(ascii: "-") && $0 != UInt8(ascii: "_") }
        return String(decoding: Array(bytes.map { (65...90).contains($0) ? $0 + 32 : $0 }), as: UTF8.self)
    }

    /// The known word that `word` is most likely a misspelling of.
    package static func nearest(to word: String, among known: some Sequence<String>) -> String? {
        guard word.utf8.count <= 64 else { return nil }
        let typed = Array(folded(word).utf8)
        var best: (word: String, distance: Int)?
        for candidate in known.prefix(2000) where candidate.utf8.count <= 64 {
            let letters = Array(folded(candidate).utf8)
            let isPart = typed.count >= 3 && (letters.starts(with: typed) || typed.starts(with: letters))
            let distance = min(editDistance(typed, letters), isPart ? 2 : .max)
            let allowed = isPart ? 2 : max(1, (max(typed.count, letters.count) + 1) / 3)
            if distance <= allowed && distance < best?.distance ?? .max { best = (candidate, distance) }
        }
        return best?.word
    }

    /// Whether one slip of the hand makes `known` into `word`: a wrong case or separator, or one letter added, lost,
    /// changed or swapped with its neighbour.
    package static func isSlip(_ word: String, of known: String) -> Bool {
        guard abs(word.utf8.count - known.utf8.count) <= 2 else { return false }
        return editDistance(Array(folded(word).utf8), Array(folded(known).utf8)) <= 1
    }

    /// What to write instead of `word`: the nearest known word, or else the choice.
    package static func advice(for word: String, among known: [String]) -> String {
        if let nearest = nearest(to: word, among: known) { return "did you mean \(nearest.quoted)?" }
        if known.isEmpty { return "there is none to choose from" }
        return "write " + (known.prefix(24).map(\.printable) + (known.count > 24 ? ["another"] : [])).listed()
    }

    /// "there is no surface 'mian'; did you mean 'main'?"
    package static func unknown(_ noun: String, _ word: String, among known: [String]) -> String {
        "there is no \(noun) \(word.quoted); \(advice(for: word, among: known))"
    }

    /// Insertions, deletions, substitutions and swaps of neighbours.
    private static func editDistance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        var older = [Int](0...second.count)
        var previous = older
        var current = older
        for (row, letter) in first.enumerated() {
            current[0] = row + 1
            for (column, other) in second.enumerated() {
                var cost = min(previous[column + 1], current[column]) + 1
                cost = min(cost, previous[column] + (letter == other ? 0 : 1))
                if row > 0 && column > 0 && letter == second[column - 1] && other == first[row - 1] {
                    cost = min(cost, older[column - 1] + 1)
                }
                current[column + 1] = cost
            }
            swap(&older, &previous)
            swap(&previous, &current)
        }
        return previous[second.count]
    }
}
