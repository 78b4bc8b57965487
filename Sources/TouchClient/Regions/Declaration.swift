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

    /// What a region inherits from its ancestors.
    private struct Scope {
        var isDisabled = false
        var repetition = JSON.null
        var spaces: [String: String] = [:]
    }

    /// Tells a program's gestures from the file's.
    private static let prefix = "client:"

    private(set) var regions = JSON.array([])
    private(set) var leaves: [Key: [Leaf]] = [:]
    /// The regions that scroll, each with its binding if it has one.
    private(set) var scrolls: [RegionKey: Binding<Point>?] = [:]
    private(set) var frameHandlers: [RegionKey: [@MainActor (Frame) -> Void]] = [:]
    /// The name of each of the program's regions, with its title if it has one.
    private(set) var titles: [String: String?] = [:]
    /// Bad frames, which have been replaced by empty ones.
    private(set) var problems: Set<String> = []

    private var ownGestures: [[String]: (key: Key, leaf: Int)] = [:]
    private var fileAttachments: [String: [Key]] = [:]
    /// For a named space that no ancestor has.
    private var allSpaces: [String: String] = [:]

    var usesFile: Bool { !fileAttachments.isEmpty }

    init(_ regions: [Region]) {
        self.regions = declare(prepared(regions, under: "region"), in: Scope(), arrangement: nil)
    }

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

    /// Adds the titles of the buttons that a message names, since their names mean little to the programmer.
    func explaining(_ message: String) -> String {
        let words = Set(message.split(separator: "'").map(String.init))
        return words.sorted().reduce(message) { message, name in
            guard let title = titles[name] ?? nil else { return message }
            return "\(message) (\(name.quoted) is the button \(title.quoted))"
        }
    }

    /// Names each region that has no name after its place in the code, and empties each frame that is bad.
    private mutating func prepared(_ regions: [Region], under parent: String) -> [Region] {
        var uses: [String: Int] = [:]
        return regions.map { region in
            var region = region
            let place = parent + region.path + (region.id.map { "=" + $0 } ?? "")
            // Lists that no builder has made, and repeated ids, put several regions in one place.
            let earlier = region.name == nil ? uses.updateValue(uses[place, default: 0] + 1, forKey: place) : nil
            let name = region.name ?? place + (earlier.map { "+\($0)" } ?? "")
            if !region.isInFile { titles.updateValue(region.title, forKey: name) }
            if let problem = region.placement.problem {
                problems.insert("region \(name.quoted): \(problem), so it has no area")
                region.placement = Placement(width: 0.length, height: 0.length)
            }
            for space in region.spaceNames { allSpaces[space] = name }
            (region.name, region.children) = (name, prepared(region.children, under: name))
            return region
        }
    }

    private mutating func declare(_ regions: [Region], in outer: Scope, arrangement: Arrangement?) -> JSON {
        .array(
            regions.compactMap { region in
                let key = RegionKey(name: region.name ?? "", isInFile: region.isInFile)
                var scope = outer
                scope.isDisabled = outer.isDisabled || region.isDisabled
                scope.repetition = region.repetition ?? outer.repetition
                for space in region.spaceNames { scope.spaces[space] = key.name }
                if region.scrolls { scrolls.updateValue(region.scrollOffset, forKey: key) }
                if !region.frameHandlers.isEmpty { frameHandlers[key, default: []] += region.frameHandlers }
                guard !region.isInFile else {
                    if !scope.isDisabled { listen(to: region, as: key, in: scope) }
                    return nil
                }
                let own = declare(region, as: key, in: scope)
                guard let placement = arrangement?.placement(inCell: region) else {
                    return own + region.placement.settings
                }
                // The daemon's grid gives a cell only to a child that has no frame.
                return placement.fillsParent
                    ? own : ["name": JSON(key.name + " (cell)"), "children": [own + placement.settings]]
            })
    }

    private mutating func listen(to region: Region, as regionKey: RegionKey, in scope: Scope) {
        for attachment in region.attachments {
            let key = Key(region: regionKey, attachment: fileAttachments[regionKey.name]?.count ?? 0)
            leaves[key] = makeLeaves(of: attachment, in: scope)
            fileAttachments[regionKey.name, default: []].append(key)
        }
    }

    /// All but its frame.
    private mutating func declare(_ region: Region, as key: RegionKey, in scope: Scope) -> JSON {
        var entries = [(key: "name", value: JSON(key.name))] + region.settings.sorted { $0.key < $1.key }
        let gestures = region.attachments.enumerated().flatMap {
            declare(makeLeaves(of: $1, in: scope), as: Key(region: key, attachment: $0))
        }
        if region.isDisabled { entries.append(("enabled", .bool(false))) }
        if !gestures.isEmpty { entries.append(("gestures", .array(gestures))) }
        guard !region.children.isEmpty else { return .object(entries) }
        if let grid = region.arrangement?.grid(for: region.children.filter { !$0.isInFile }) {
            entries.append(("grid", grid))
        }
        entries.append(("children", declare(region.children, in: scope, arrangement: region.arrangement)))
        return .object(entries)
    }

    /// A named space is then the name of a region.
    private func makeLeaves(of attachment: Attachment, in scope: Scope) -> [Leaf] {
        attachment.makeLeaves(LeafContext(priority: attachment.priority, repetition: scope.repetition)).map { leaf in
            guard case .named(let name) = leaf.space else { return leaf }
            var leaf = leaf
            leaf.space = .named(scope.spaces[name] ?? allSpaces[name] ?? name)
            return leaf
        }
    }

    private mutating func declare(_ made: [Leaf], as key: Key) -> [JSON] {
        leaves[key] = made
        var longPress: String?
        return made.enumerated().map { index, leaf in
            let name = "\(Self.prefix)\(leaf.kind.rawValue).\(key.attachment).\(index)"
            ownGestures[[key.region.name, name]] = (key, index)
            if leaf.kind == .longPress { longPress = name }
            let space =
                switch leaf.space {
                case .local: "local"
                case .global: "global"
                case .named(let name): name
                }
            let common: JSON = [
                "type": JSON(leaf.kind.rawValue), "name": JSON(name), "priority": JSON(leaf.priority.rawValue),
                "space": JSON(space),
            ]
            return common + leaf.options + (leaf.followsLongPress ? ["after": JSON(longPress)] : [:])
        }
    }
}
