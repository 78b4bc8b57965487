import TouchProtocol

/// What one connection has been told with `set_regions`, so that only the sets that have changed are sent again.
@MainActor
struct DeclaredSets {
    /// The text of each set that is not empty, by its `parent`.
    private var texts: [String?: String] = [:]
    /// The requests that await their replies, in order.
    private var unanswered: [(parent: String?, text: String?)] = []

    /// Returns the sets to send, in order. A program that only listens sends none, and so need not be in the file's `control`.
    mutating func changes(from earlier: Declaration, to declaration: Declaration) -> [(parent: String?, regions: JSON)]
    {
        // A name can be in only one set at a time, so the set that it leaves is emptied first.
        let left = Set(
            earlier.entries.compactMap { name, entry in
                declaration.entries[name].flatMap { $0.home == entry.home ? nil : [entry.home] }
            }.joined())
        let parents = Set(texts.keys).union(declaration.sets.keys).sorted { $0 ?? "" < $1 ?? "" }
        let steps = left.map { ($0, [JSON]()) } + parents.map { ($0, declaration.sets[$0] ?? []) }
        return steps.compactMap { parent, regions in
            let text = regions.isEmpty ? nil : JSON.array(regions).encoded
            guard text != texts[parent] else { return nil }
            texts[parent] = text
            unanswered.append((parent, text))
            return (parent, .array(regions))
        }
    }

    /// Takes a reply. Returns its set's parent in a list of one, or nothing if a later request has replaced that set.
    mutating func noteReply() -> [String?] {
        guard !unanswered.isEmpty else { return [] }
        let request = unanswered.removeFirst()
        return texts[request.parent] == request.text ? [request.parent] : []
    }

    /// Has these sets sent again, or with nil all.
    mutating func forget(_ parents: Set<String?>? = nil) { texts = texts.filter { parents?.contains($0.key) == false } }
}
