import TouchProtocol
import TouchValues

/// A region of the program or of the file. The two may have the same name.
struct RegionKey: Hashable {
    var name: String
    var isInFile: Bool
}

/// A program's regions at one moment: what to tell the daemon, and where its events go.
@MainActor
struct Declaration {
    /// An attachment's place, which stays the same when others are left off.
    struct Key: Hashable {
        var region: RegionKey
        var attachment: Int
    }

    /// What is known of one of the program's regions.
    struct Entry {
        var title: String?
        /// The region of the file whose set it is in.
        var home: String?
        /// Its own keys, as they are before any refusal.
        var keys: JSON = [:]
    }

    /// How often the daemon has refused a region, and the keys that it had then.
    typealias Refusals = [String: (keys: String, count: Int)]

    /// What a region inherits from its ancestors.
    private struct Scope {
        var isDisabled = false
        var isMuted = false
        var repetition = JSON.null
        var snap = JSON.null
        var home: String?
        var spaces: [String: String] = [:]
        /// The names of the region and its ancestors, innermost last.
        var lineage: [String] = []
        /// The region's level in its set, where a cell is a level too.
        var depth = 0
    }

    /// Tells a program's gestures from the file's.
    private static let prefix = "client:"
    private static let depthLimit = 32

    /// The regions of each `set_regions`, by its `parent`.
    private(set) var sets: [String?: [JSON]] = [:]
    /// The program's regions, by name.
    private(set) var entries: [String: Entry] = [:]
    private(set) var leaves: [Key: [Leaf]] = [:]
    private(set) var scrolls: [RegionKey: Scrolling] = [:]
    /// The bindings of the controls that take touches.
    private(set) var values: [RegionKey: Binding<Double>] = [:]
    private(set) var data: [RegionKey: RegionData] = [:]
    private(set) var frameHandlers: [RegionKey: [(Frame) -> Void]] = [:]
    /// The bad values that have cost a region its area.
    private(set) var problems: Set<String> = []
    /// The refusals that still hold, since their regions are as they were.
    private(set) var refusals: Refusals = [:]

    private let sizer: Sizer
    private let earlierRefusals: Refusals
    private var ownGestures: [[String]: (key: Key, leaf: Int)] = [:]
    private var fileAttachments: [String: [Key]] = [:]
    /// The region of each named space, for one that no ancestor has.
    private var allSpaces: [String: String] = [:]

    /// `density` is the surface's points to the millimetre.
    init(_ regions: [Region] = [], density: Double = 1, refusals: Refusals = [:]) {
        sizer = Sizer(density: Density(density))
        earlierRefusals = refusals
        let prepared = prepared(regions, under: "region")
        sets[nil] = declare(prepared, in: Scope(), arrangement: nil)
    }

    var dependsOnDensity: Bool { sizer.density.hasMattered }

    /// The leaves that an event is for.
    func targets(of event: GestureEvent) -> [(key: Key, leaf: Int)] {
        guard Self.region(of: event).isInFile else {
            return ownGestures[[event.region, event.gesture]].map { [$0] } ?? []
        }
        return (fileAttachments[event.region] ?? []).flatMap { key in
            (leaves[key] ?? []).enumerated().filter { $1.kind == event.kind && $1.accepts(event) }.map {
                (key, $0.offset)
            }
        }
    }

    static func region(of event: GestureEvent) -> RegionKey {
        RegionKey(name: event.region, isInFile: !event.gesture.hasPrefix(prefix))
    }

    /// The region that a request or a notice means by a name: the program's own, or else the file's.
    func region(named name: String) -> RegionKey { RegionKey(name: name, isInFile: entries[name] == nil) }

    /// Adds the titles of the buttons that a message names, since their names mean little to the programmer.
    func explaining(_ message: String) -> String {
        let words = Set(message.split(separator: "'").map(String.init))
        return words.sorted().reduce(message) { message, name in
            guard let title = entries[name]?.title else { return message }
            return "\(message) (\(name.quoted) is the button \(title.quoted))"
        }
    }

    /// Names each region that has no name after its place in the code, and takes the area of each that cannot be placed.
    private mutating func prepared(_ regions: [Region], under parent: String) -> [Region] {
        regions.map { region in
            var region = region
            let isRepeated = !region.isInFile && region.name.map { entries[$0] != nil } == true
            if let problem = isRepeated
                ? "another region has its name" : region.placement.problem ?? region.arrangement?.problem
            {
                problems.insert("region \((region.name ?? parent + region.path).quoted): \(problem), so it has no area")
                region.placement = Placement(width: 0.length, height: 0.length)
                region.arrangement = nil
                region.mutes = (true, true)
                region.settings = ["clip": .bool(true)]
            }
            var name = (isRepeated ? nil : region.name) ?? parent + region.path
            while !region.isInFile && entries[name] != nil { name += "+" }
            if !region.isInFile { entries[name] = Entry(title: region.title) }
            for space in region.spaceNames { allSpaces[space] = name }
            region.name = name
            region.children = prepared(region.children, under: name)
            return region
        }
    }

    private mutating func declare(_ regions: [Region], in outer: Scope, arrangement: Arrangement?) -> [JSON] {
        regions.compactMap { region in
            let key = RegionKey(name: region.name ?? "", isInFile: region.isInFile)
            var scope = outer
            scope.isDisabled = outer.isDisabled || region.isDisabled
            scope.isMuted = outer.isMuted || region.mutes.itself
            scope.repetition = region.repetition ?? outer.repetition
            scope.snap = region.snap ?? outer.snap
            scope.lineage.append(key.name)
            for space in region.spaceNames { scope.spaces[space] = key.name }
            if let scrolling = region.scrolling { scrolls[key] = scrolling }
            if let given = region.data { data[key] = given }
            if !region.frameHandlers.isEmpty { frameHandlers[key, default: []] += region.frameHandlers }
            guard !region.isInFile else {
                if !scope.isDisabled { listen(to: region, as: key, in: scope) }
                return nil
            }
            let placement = sizer.placement(of: region, in: arrangement)
            // The daemon's grid gives a cell only to a child that has no frame.
            let needsCell = arrangement?.hasCells == true && !placement.fillsParent
            scope.depth += needsCell ? 2 : 1
            guard scope.depth <= Self.depthLimit else {
                problems.insert(
                    "region \(key.name.quoted): it lies more than 32 stacks and modifiers deep, so it is left out")
                return nil
            }
            guard let own = declare(region, as: key, in: scope) else {
                return ["name": JSON("(left out \(refusals.count))")]
            }
            let placed = own + placement.settings(sizer.density)
            return needsCell
                ? ["name": JSON(key.name + " (cell)"), "children": [placed]] : placed
        }
    }

    private mutating func listen(to region: Region, as regionKey: RegionKey, in scope: Scope) {
        if let value = region.value { values[regionKey] = value }
        for attachment in region.attachments {
            let key = Key(region: regionKey, attachment: fileAttachments[regionKey.name]?.count ?? 0)
            leaves[key] = makeLeaves(of: attachment, in: scope)
            fileAttachments[regionKey.name, default: []].append(key)
        }
        var inner = scope
        inner.home = regionKey.name
        inner.depth = 0
        inner.isMuted = scope.isMuted || region.mutes.descendants
        let children = declare(region.children, in: inner, arrangement: nil)
        sets[regionKey.name, default: []] += children
    }

    /// All of a region but its frame. One that the daemon has refused has no hit area, and if that is not enough is nil.
    private mutating func declare(_ region: Region, as key: RegionKey, in scope: Scope) -> JSON? {
        let gestures = region.attachments.enumerated().flatMap {
            declare(makeLeaves(of: $1, in: scope), as: Key(region: key, attachment: $0))
        }
        let all = scroll(of: region, in: scope) + gestures
        var hitArea = region.settings.filter { !scope.isMuted || $0.key != "dead_zone" }.sorted { $0.key < $1.key }
        // A button has the shape of its label.
        let label =
            region.arrangement?.hugs == true && region.children.count == 1 && region.children[0].role != .base
            ? region.children[0] : nil
        if let shape = region.shape ?? label?.shape { hitArea.append(("shape", shape.json(sizer.density))) }
        if !all.isEmpty { hitArea.append(("gestures", .array(all))) }
        var rest = [(key: "name", value: JSON(key.name))]
        if region.isDisabled { rest.append(("enabled", .bool(false))) }
        if !region.children.isEmpty, let grid = sizer.grid(of: region) { rest.append(("grid", grid)) }

        let keys = JSON.object(rest + hitArea)
        entries[key.name]?.keys = keys
        entries[key.name]?.home = scope.home
        if let refusal = earlierRefusals[key.name], refusal.keys == keys.encoded { refusals[key.name] = refusal }
        let refusalCount = refusals[key.name]?.count ?? 0
        guard refusalCount < 2 else { return nil }
        if refusalCount == 0 && !gestures.isEmpty, let value = region.value { values[key] = value }
        let own =
            refusalCount == 0 ? keys : .object(rest + hitArea.filter { $0.value.bool != nil && $0.key != "dead_zone" })
        guard !region.children.isEmpty else { return own }
        var inner = scope
        inner.isMuted = scope.isMuted || region.mutes.descendants
        return own + ["children": .array(declare(region.children, in: inner, arrangement: region.arrangement))]
    }

    /// A scroll view's own gesture. One that takes no touches keeps it, or it would lose its offset.
    private func scroll(of region: Region, in scope: Scope) -> [JSON] {
        guard let scrolling = region.scrolling, let axis = scrolling.axis else { return [] }
        let gesture: JSON = [
            "type": "scroll", "name": JSON(Self.prefix + "scroll"), "priority": "normal", "space": "local",
            "axis": JSON(axis),
            "snap": scope.snap, "min_distance": scope.isMuted || scrolling.isMuted ? "1000000" : .null,
        ]
        return [gesture]
    }

    /// Makes an attachment's leaves, in which a named space is the name of a region.
    private func makeLeaves(of attachment: Attachment, in scope: Scope) -> [Leaf] {
        guard !scope.isMuted else { return [] }
        return attachment.makeLeaves(LeafContext(priority: attachment.priority, repetition: scope.repetition)).map {
            leaf in
            var leaf = leaf
            if case .named(let name) = leaf.space { leaf.space = .named(scope.spaces[name] ?? allSpaces[name] ?? name) }
            if leaf.space == .local && attachment.spaceDepth > 0,
                let name = scope.lineage.dropLast(attachment.spaceDepth).last
            {
                leaf.space = .named(name)
            }
            return leaf
        }
    }

    private mutating func declare(_ made: [Leaf], as key: Key) -> [JSON] {
        leaves[key] = made
        let names = made.enumerated().map { "\(Self.prefix)\($1.kind.rawValue).\(key.attachment).\($0)" }
        var longPress: String?
        return zip(made.indices, made).map { index, leaf in
            ownGestures[[key.region.name, names[index]]] = (key, index)
            if leaf.kind == .longPress { longPress = names[index] }
            let space =
                switch leaf.space {
                case .local: "local"
                case .global: "global"
                case .named(let name): name
                }
            let common: JSON = [
                "type": JSON(leaf.kind.rawValue), "name": JSON(names[index]), "priority": JSON(leaf.priority.rawValue),
                "space": JSON(space),
            ]
            let companions = zip(names, made).filter { _, other in leaf.companions.contains { $0 === other.identity } }
                .map(\.0)
            return common + leaf.options + (leaf.followsLongPress ? ["after": JSON(longPress)] : [:])
                + (companions.isEmpty ? [:] : ["with": JSON(companions)])
        }
    }
}
