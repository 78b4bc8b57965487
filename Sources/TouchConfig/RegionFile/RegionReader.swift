import TouchCore
import TouchProtocol
import TouchValues

/// Reads trees of regions. Names are unique, and limits counted, across all that one reader reads.
final class RegionReader {
    static let keys: Keys = [
        "name", "frame", "anchor", "shape", "hit_slop", "enabled", "dead_zone", "passthrough", "gestures", "children",
        "grid", "clip", "while_locked", "critical", "modal", "data",
    ]
    private static let depthLimit = 32

    private var names = UniqueNames(of: "region")
    private var data = DataReader()
    private var count = 0
    private var hasNamedSpace = false

    func regions(from value: Value, defaults: GestureDefaults, beside file: [RegionSpec] = []) -> [RegionSpec] {
        var regions = list(from: value, depth: 1, defaults)
        guard count <= RegionSpec.limit else { return [] }
        guard hasNamedSpace else { return regions }
        let all = [file, regions].map(RegionIndex.init)
        let offered = ["local", "global"] + all.flatMap { $0.names(upTo: 200) }
        Self.checkSpaces(
            in: &regions, isKnown: { name in all.contains { $0.stated[name] != nil } }, offering: offered,
            value.document)
        return regions
    }

    /// `Global` is the keyword, unless a region has just that name.
    private static func checkSpaces(
        in regions: inout [RegionSpec], isKnown: (String) -> Bool, offering offered: [String], _ document: Document
    ) {
        for index in regions.indices {
            for (position, gesture) in regions[index].gestures.enumerated() {
                guard case .named(let name) = gesture.space, !isKnown(name) else { continue }
                if let keyword = ["local": GestureSpec.Space.local, "global": .global][Spelling.folded(name)] {
                    regions[index].gestures[position].space = keyword
                    continue
                }
                document.report(
                    "'space' names no region of this surface: \(name.quoted); "
                        + document.advice(for: name, among: offered),
                    at: gesture.spaceMark)
            }
            checkSpaces(in: &regions[index].children, isKnown: isKnown, offering: offered, document)
        }
    }

    private func list(from value: Value, depth: Int, _ defaults: GestureDefaults) -> [RegionSpec] {
        let items = value.list()
        if depth > Self.depthLimit, let first = items.first {
            first.report("regions nest deeper than the limit of 32 levels; flatten the tree")
            return []
        }
        return items.compactMap { item in
            count += 1
            if count == RegionSpec.limit + 1 { item.report("more than \(RegionSpec.limitText); use fewer") }
            guard count <= RegionSpec.limit, let fields = item.fields(Self.keys, of: "a region") else {
                return nil
            }
            return region(from: fields, depth: depth, defaults)
        }
    }

    private func region(from fields: Fields, depth: Int, _ defaults: GestureDefaults) -> RegionSpec {
        var region = RegionSpec(name: names.read(from: fields))
        if region.name == "local" || region.name == "global" {
            fields["name"]?.report(
                "'name' cannot be \(region.name.quoted), which is a coordinate space; choose another")
        }
        region.mark = fields.mark
        region.frame = fields["frame"].flatMap(Self.frame)
        fields.read("anchor", into: &region.anchor) { $0.keyword() }
        fields.read("shape", into: &region.shape, ShapeReader.shape)
        fields.read("hit_slop", into: &region.hitSlop) { $0.length() }
        fields.read("enabled", into: &region.isEnabled) { $0.flag() }
        fields.read("dead_zone", into: &region.isDeadZone) { $0.flag() }
        fields.read("while_locked", into: &region.worksWhileLocked) { $0.flag() }
        fields.read("critical", into: &region.isCritical) { $0.flag() }
        fields.read("modal", into: &region.isModal) { $0.flag() }
        region.data = fields["data"].flatMap { data.read($0) }
        fields.read("passthrough", into: &region.passthrough, Self.passing)
        fields.read("clip", into: &region.isClipping) { $0.flag() }
        region.grid = fields["grid"].flatMap(Self.grid)
        fields.read("gestures", into: &region.gestures) { GestureReader.gestures(from: $0, defaults) }
        hasNamedSpace = hasNamedSpace || region.gestures.contains { $0.space != .local && $0.space != .global }
        fields.read("children", into: &region.children) { list(from: $0, depth: depth + 1, defaults) }
        if region.scrolls && !region.isClipping {
            fields["clip"]?.warn("a region that scrolls always clips its children; remove 'clip'")
        }
        return region
    }

    private static func passing(from value: Value) -> RegionSpec.Passing? {
        if let flag = value.truth { return flag ? .always : .never }
        return value.word(among: ["unclaimed"], or: ["true", "false"]).map { _ in .unclaimed }
    }

    private static func grid(from value: Value) -> GridSpec? {
        let keys: Keys = ["columns", "gap", "padding", "row_height", "widths", "heights"]
        guard let fields = value.fields(keys, of: "'grid'") else { return nil }
        func sizes(_ key: String) -> [Length?] {
            fields[key]?.list().map { $0.is("auto") ? nil : $0.length(.positive, allowingPercent: true) } ?? []
        }
        let columns = fields["columns"]?.integer(in: 1...RegionSpec.limit)
        let gap = fields["gap"].flatMap { value in
            guard value.node.items == nil else { return value.sizeSpec(.notNegative, names: ("x", "y")) }
            return value.length(allowingPercent: true).map { SizeSpec(width: $0, height: $0) }
        }
        let padding = fields["padding"].flatMap { value -> Insets? in
            let parts =
                value.node.items == nil ? [value, value, value, value] : value.tuple("top", "right", "bottom", "left")
            guard let sides = parts?.compactMap({ $0.length(.any, allowingPercent: true) }), sides.count == 4 else {
                return nil
            }
            var insets = Insets()
            for (side, length) in zip([\Insets.top, \.right, \.bottom, \.left], sides) {
                insets[keyPath: side] = length
            }
            return insets
        }
        let rowHeight = fields["row_height"]?.length(.positive, allowingPercent: true)
        let widths = sizes("widths")
        let grid = GridSpec(
            columns: columns ?? max(widths.count, 1), gap: gap, rowHeight: rowHeight, padding: padding, widths: widths,
            heights: sizes("heights"))
        if grid.widths.count > grid.columns {
            fields["widths"]?.report("'widths' has more sizes than there are 'columns'; remove 'columns'")
        }
        return grid
    }

    private static func frame(from value: Value) -> FrameSpec? {
        let parts = value.tuple("x", "y", "width", "height")?.enumerated().map { index, part in
            index < 2
                ? part.length(.any, allowingPercent: true)
                : part.renamed(index == 2 ? "frame: width" : "frame: height").length(.positive, allowingPercent: true)
        }
        guard let x = parts?[0], let y = parts?[1], let width = parts?[2], let height = parts?[3] else { return nil }
        return FrameSpec(x: x, y: y, width: width, height: height)
    }
}
