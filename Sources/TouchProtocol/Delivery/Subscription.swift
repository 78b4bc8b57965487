import TouchValues

/// Which lines a client wants.
package struct Subscription {
    /// The types of line that can be filtered.
    package static var types: [String] { GestureType.allCases.map(\.rawValue) + Notice.Kind.allCases.map(\.rawValue) }

    /// Each pattern is tried on every new gesture, and no client may slow the others down.
    private static let patternLimit = 4 * 1024

    private var names: Set<String>?
    private(set) var patterns: [Glob] = []
    private var gestureTypes: Set<GestureType>?
    private var noticeKinds: Set<Notice.Kind>?
    private(set) var phases = CaseSet(of: Phase.allCases)

    package init() {}

    /// A nil list means all.
    package init(regions: [String]?, types: [String]?, phases: [String]?) throws(Refusal) {
        if let regions {
            let wild = regions.filter { Glob.escaping($0) != $0 }
            guard wild.reduce(0, { $0 + $1.utf8.count }) <= Self.patternLimit else {
                throw Refusal(.limit, "the patterns in 'regions' are longer than the limit of 4 KiB")
            }
            (names, patterns) = (Set(regions), wild.map(Glob.init))
        }
        if let types {
            let words = try Self.words(types, "type", among: Self.types + ["hello", "reply"])
            (gestureTypes, noticeKinds) = (
                Set(words.compactMap(GestureType.init)), Set(words.compactMap(Notice.Kind.init))
            )
        }
        if let phases {
            self.phases = CaseSet(
                of: try Self.words(phases, "phase", among: Phase.allCases.map(\.rawValue)).compactMap(Phase.init))
        }
    }

    package func wants(_ notice: Notice) -> Bool { noticeKinds?.contains(notice.kind) ?? true }

    func wants(_ type: GestureType) -> Bool { gestureTypes?.contains(type) ?? true }

    /// Whether the region is wanted by its plain name, or nil if only the patterns can tell.
    func wants(region name: String) -> Bool? {
        names?.contains(name) ?? true ? true : patterns.isEmpty ? false : nil
    }

    private static func words(_ given: [String], _ noun: String, among known: [String]) throws(Refusal) -> [String] {
        let spellings = Dictionary(known.map { (Spelling.folded($0), $0) }) { first, _ in first }
        return try given.map { word throws(Refusal) in
            guard let found = spellings[Spelling.folded(word)] else {
                throw Refusal(
                    .badRequest, Spelling.unknown(noun, word, among: known))
            }
            return found
        }
    }
}
