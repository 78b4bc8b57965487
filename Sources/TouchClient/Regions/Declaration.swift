import TouchProtocol

/// A program's regions at one moment: what to tell the daemon, and where its events go.
@MainActor
struct Declaration {
    /// An attachment's place, which stays the same when others are left off.
    struct Key: Hashable {
        var region: String
        var isInFile: Bool
        var attachment: Int
    }

    /// Tells a program's gestures from the file's, whose regions may have the same names.
    private static let prefix = "client:"

    private(set) var regions = JSON.array([])
    private(set) var leaves: [Key: [Leaf]] = [:]
    private var ownGestures: [[String]: (key: Key, leaf: Int)] = [:]
    private var fileAttachments: [String: [Key]] = [:]
    private var spaces: [String: String] = [:]

    var usesFile: Bool { !fileAttachments.isEmpty }

    init(_ regions: [Region]) {
        self.regions = declare(named(regions, under: "region"))
    }

    /// The name of the region that a named space is.
    func region(ofSpace name: String) -> String { spaces[name] ?? name }

    /// The leaves that an event is for.
    func targets(of event: GestureEvent) -> [(key: Key, leaf: Int)] {
        guard !event.gesture.hasPrefix(Self.prefix) else {
            return ownGestures[[event.region, event.gesture]].map { [$0] } ?? []
        }
        return (fileAttachments[event.region] ?? []).flatMap { key in
            (leaves[key] ?? []).enumerated().filter { $1.kind == event.kind && $1.accepts(event) }.map {
                (key, $0.offset)
            }
        }
    }

    /// A region with no name gets one from its place in the tree.
    private mutating func named(_ regions: [Region], under parent: String) -> [Region] {
        regions.enumerated().map { index, region in
            var region = region
            let name = region.name ?? "\(parent).\(index)"
            for space in region.spaceNames { spaces[space] = name }
            (region.name, region.children) = (name, named(region.children, under: name))
            return region
        }
    }

    private mutating func declare(_ regions: [Region], areDisabled: Bool = false) -> JSON {
        .array(
            regions.compactMap { region in
                let name = region.name ?? ""
                guard !region.isInFile else {
                    for attachment in region.attachments where !areDisabled && !region.isDisabled {
                        let key = Key(region: name, isInFile: true, attachment: fileAttachments[name]?.count ?? 0)
                        leaves[key] = attachment.makeLeaves()
                        fileAttachments[name, default: []].append(key)
                    }
                    return nil
                }
                let gestures = region.attachments.enumerated().flatMap {
                    declare($1, as: Key(region: name, isInFile: false, attachment: $0))
                }
                let children = declare(region.children, areDisabled: areDisabled || region.isDisabled)
                return [
                    "name": JSON(name), "enabled": .bool(!region.isDisabled), "gestures": .array(gestures),
                    "children": children,
                ]
                    + .object(region.settings.sorted { $0.key < $1.key })
            })
    }

    private mutating func declare(_ attachment: Attachment, as key: Key) -> [JSON] {
        let made = attachment.makeLeaves()
        leaves[key] = made
        var press: String?
        return made.enumerated().map { index, leaf in
            let name = "\(Self.prefix)\(leaf.kind.rawValue).\(key.attachment).\(index)"
            ownGestures[[key.region, name]] = (key, index)
            if leaf.kind == .longPress { press = name }
            let staysRival = leaf.isExclusive && attachment.priority == .simultaneous
            let priority = leaf.isSimultaneous ? .simultaneous : staysRival ? .normal : attachment.priority
            let space =
                switch leaf.space {
                case .local: "local"
                case .global: "global"
                case .named(let name): region(ofSpace: name)
                }
            return [
                "type": JSON(leaf.kind.rawValue), "name": JSON(name), "priority": JSON(priority.rawValue),
                "space": JSON(space),
            ]
                + leaf.options + (leaf.followsPress ? ["after": JSON(press)] : [:])
        }
    }
}
