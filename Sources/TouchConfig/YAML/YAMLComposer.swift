import TouchProtocol
import TouchValues

/// Builds a tree from YAML events. Aliases share their nodes, but each use is charged to the limits in full.
struct YAMLComposer {
    private struct Measured {
        var node: JSON
        var count = 1
        var height = 0
    }

    private struct Collection {
        var isMap: Bool
        var anchor: String?
        var mark: Mark
        var countAtStart: Int
        var items: [JSON] = []
        var height = 0
    }

    private var open: [Collection] = []
    private var anchors: [String: Measured] = [:]
    private var root: JSON?
    private var count = 0

    /// Reads YAML into a tree. Returns nil if the text holds nothing but comments.
    static func compose(_ bytes: [UInt8], from path: String) throws(Diagnostic) -> JSON? {
        var composer = YAMLComposer()
        try YAMLEvents.parse(bytes, from: path) { event, anchor, mark throws(Diagnostic) in
            try composer.handle(event, anchor, mark)
        }
        return composer.root
    }

    private mutating func handle(_ event: YAMLEvents.Event, _ anchor: String?, _ mark: Mark) throws(Diagnostic) {
        switch event {
        case .documentStart:
            break
        case .scalar(let text, let isPlain):
            let isNull = isPlain && (text.isEmpty || text == "~" || text == "null" || text == "Null" || text == "NULL")
            count += 1
            try add(Measured(node: JSON(isNull ? .null : .scalar(text, isQuoted: !isPlain), at: mark)), anchor, mark)
        case .alias(let name):
            guard let shared = anchors[name] else {
                throw Diagnostic(
                    "no anchor is named \(name.quoted); define it above with '&', or put text that starts with '*' in quotes",
                    at: mark)
            }
            count += shared.count
            try add(shared, nil, mark)
        case .listStart, .mapStart:
            guard open.count < JSON.maxDepth else { throw .tooDeep(at: mark) }
            let isMap = if case .mapStart = event { true } else { false }
            open.append(Collection(isMap: isMap, anchor: anchor, mark: mark, countAtStart: count))
            count += 1
        case .collectionEnd:
            guard let done = open.popLast() else { return }
            let node = JSON(done.isMap ? .map(try Self.entries(from: done.items)) : .list(done.items), at: done.mark)
            try add(
                Measured(node: node, count: count - done.countAtStart, height: done.height + 1), done.anchor, done.mark)
        }
    }

    private mutating func add(_ value: Measured, _ anchor: String?, _ mark: Mark) throws(Diagnostic) {
        guard count <= JSON.maxCount else { throw .tooManyNodes(at: mark) }
        guard open.count + value.height <= JSON.maxDepth else { throw .tooDeep(at: mark) }
        if let anchor { anchors[anchor] = value }
        if let last = open.indices.last {
            open[last].items.append(value.node)
            open[last].height = max(open[last].height, value.height)
        } else if !value.node.isNull {
            guard root == nil else {
                throw Diagnostic("a second document starts here; remove the '---' above it", at: mark)
            }
            root = value.node
        }
    }

    /// Pairs keys with values, and merges `<<`. A map's own keys win, and then those merged first.
    private static func entries(from items: [JSON]) throws(Diagnostic) -> [JSON.Entry] {
        var entries: [JSON.Entry] = []
        var merged: [JSON.Entry] = []
        for index in stride(from: 0, to: items.count - 1, by: 2) {
            let (key, value) = (items[index], items[index + 1])
            guard let name = key.isNull ? "" : key.text else {
                throw Diagnostic("a key must be a word, not a list or a map; check the brackets", at: key.mark)
            }
            guard name == "<<" && key.string == nil else {
                entries.append(JSON.Entry(key: name, mark: key.mark, value: value))
                continue
            }
            guard merged.isEmpty else {
                throw Diagnostic("'<<' is repeated; write '<<: [*first, *second]'", at: key.mark)
            }
            for source in value.items ?? [value] {
                guard let more = source.entries else {
                    throw Diagnostic("'<<' merges maps; write '<<: *name' or a list of such aliases", at: key.mark)
                }
                merged += more
            }
        }
        guard !merged.isEmpty else { return entries }
        var seen = Set(entries.map { Spelling.folded($0.key) })
        return entries + merged.filter { seen.insert(Spelling.folded($0.key)).inserted }
    }
}
