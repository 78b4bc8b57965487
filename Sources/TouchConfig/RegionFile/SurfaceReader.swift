import TouchCore
import TouchProtocol
import TouchValues

/// Reads a surface's own keys.
enum SurfaceReader {
    static let keys: Keys = [
        "device", "size", "physical_size", "range", "swap_axes", "invert_x", "invert_y", "rotate", "calibration",
        "filter", "idle", "grab", "twin", "defaults",
    ]
    static let deviceKeys: Keys = ["name", "kind", "path", "vendor", "product"]
    static let filterKeys: Keys = [
        "min_contact", "debounce", "min_pressure", "palm_size", "trim", "smoothing", "stuck_after", "pen_priority",
    ]
    static let idleKeys: Keys = ["after", "dim", "swallow"]

    static func surface(named name: String, from fields: Fields, _ regions: RegionReader) -> SurfaceSpec {
        var surface = SurfaceSpec(name: name)
        surface.marks = Dictionary(fields.entries.map { ($0.key, $0.mark) }) { first, _ in first }
        fields.read("device", into: &surface.settings.match, match)
        surface.settings.geometry = geometry(from: fields)
        fields.read("filter", into: &surface.settings.filters, filters)
        fields.read("grab", into: &surface.settings.grab) { $0.keyword() }
        if let twin = fields["twin"]?.fields(["coordinates", "max_fingers", "pinch", "gather"], of: "'twin'") {
            twin.read("coordinates", into: &surface.settings.twin.coordinates) { $0.keyword() }
            twin.read("max_fingers", into: &surface.settings.twin.maxFingers) {
                $0.is("none") ? nil : $0.integer(in: 1...ContactSet.capacity)
            }
            twin.read("pinch", into: &surface.settings.twin.allowsPinch) { $0.flag() }
            twin.read("gather", into: &surface.settings.twin.gather) { $0.duration() }
        }
        if let idle = fields["idle"]?.fields(idleKeys, of: "'idle'") {
            idle.read("after", into: &surface.settings.idleAfter) { $0.durationLimit(.positive) }
            idle.read("dim", into: &surface.settings.dimAfter) { $0.durationLimit(.positive) }
            if surface.settings.dimAfter != .forever && surface.settings.dimAfter >= surface.settings.idleAfter {
                idle["dim"]?.report("'dim' must be shorter than 'after', since both count from the last touch")
            }
            idle.read("swallow", into: &surface.settings.swallowsWake) { $0.flag() }
        }
        fields.read("defaults", into: &surface.defaults, GestureReader.defaults)
        surface.regions = fields["regions"].map { regions.regions(from: $0, defaults: surface.defaults) } ?? []
        if case let cost = RegionCost(surface.regions, surface.assumedMetrics), let excess = cost.excess {
            fields.document.report(excess, at: cost.mark)
        }
        for found in surface.nearMisses + surface.longThumbs {
            fields.document.report(found.message, at: found.mark, severity: found.severity)
        }
        return surface
    }

    static func match(from value: Value) -> DeviceMatch? {
        guard let fields = value.fields(deviceKeys, of: "'device'") else { return nil }
        var match = DeviceMatch(kind: fields["kind"]?.keyword())
        (match.name, match.path) = (
            fields["name"]?.exactText().map(Glob.init), fields["path"]?.exactText().map(Glob.init)
        )
        (match.vendor, match.product) = (fields["vendor"]?.deviceID(), fields["product"]?.deviceID())
        return match
    }

    static func geometry(from fields: Fields) -> GeometrySettings {
        var geometry = GeometrySettings()
        geometry.size = fields["size"]?.size(in: "pt")
        geometry.physicalSize = fields["physical_size"]?.size(in: "mm")
        let range = fields["range"]?.fields(["x", "y"], of: "'range'")
        let (x, y) = (range?["x"].flatMap(axisRange), range?["y"].flatMap(axisRange))
        (geometry.rangeX, geometry.rangeY) = (x?.range, y?.range)
        let mirrored = (x: x?.isReversed == true, y: y?.isReversed == true)
        let hasOrientation = ["swap_axes", "invert_x", "invert_y", "rotate", "calibration"].contains {
            fields[$0] != nil
        }
        guard hasOrientation || mirrored.x || mirrored.y else { return geometry }
        var orientation = Orientation()
        fields.read("swap_axes", into: &orientation.swapsAxes) { $0.flag() }
        fields.read("invert_x", into: &orientation.invertsX) { $0.flag() }
        fields.read("invert_y", into: &orientation.invertsY) { $0.flag() }
        fields.read("rotate", into: &orientation.quarterTurns) { $0.quarterTurns() }
        fields.read("calibration", into: &orientation.calibration, matrix)
        // A range is on the device's own axes, and inversions apply after the swap.
        if orientation.swapsAxes ? mirrored.y : mirrored.x { orientation.invertsX.toggle() }
        if orientation.swapsAxes ? mirrored.x : mirrored.y { orientation.invertsY.toggle() }
        geometry.orientation = orientation
        return geometry
    }

    private static func axisRange(from value: Value) -> (range: ClosedRange<Int32>, isReversed: Bool)? {
        let value = value.renamed("range: \(value.key)")
        let ends = value.tuple("min", "max")?.map { $0.integer(in: Int32.min...Int32.max) }
        guard let first = ends?[0], let last = ends?[1] else { return nil }
        if first == last { value.report("'\(value.key)' is empty; its two numbers must differ") }
        return (min(first, last)...max(first, last), first > last)
    }

    private static func matrix(from value: Value) -> Matrix? {
        // udev and xorg.conf put spaces between the numbers, and xinput prints commas too.
        let words = value.node.text?.split(whereSeparator: \.isWhitespace).map {
            $0.hasSuffix(",") ? $0.dropLast() : $0
        }
        let parts = words?.map { Double(decimal: $0) } ?? value.node.items.map { _ in value.list().map { $0.number() } }
        guard let parts, parts.count == 6 || parts.count == 9, words == nil || !parts.contains(nil) else {
            return value.refuse("libinput's six numbers or X's nine (a decimal point is '.', never ',')")
        }
        guard !parts.contains(nil) else { return nil }
        guard parts.count == 6 || parts.suffix(3) == [0, 0, 1] else {
            value.report("the nine numbers of a 'calibration' must end in 0, 0, 1 (a decimal point is '.', never ',')")
            return nil
        }
        let matrix = Matrix(parts.prefix(6).compactMap { $0 })
        if matrix == nil {
            value.report("this 'calibration' puts every touch on one line; 'touchd calibrate' finds a right one")
        }
        return matrix
    }

    private static func filters(from value: Value) -> FilterSettings? {
        guard let fields = value.fields(filterKeys, of: "'filter'") else { return nil }
        var filters = FilterSettings()
        fields.read("min_contact", into: &filters.minContact) { $0.is("none") ? .zero : $0.duration() }
        fields.read("debounce", into: &filters.debounce) { $0.is("none") ? .zero : $0.duration() }
        fields.read("stuck_after", into: &filters.stuckAfter) { $0.durationLimit(.positive) }
        fields.read("smoothing", into: &filters.smoothing) { $0.is("off") ? nil : $0.keyword() }
        fields.read("pen_priority", into: &filters.hasPenPriority) { $0.flag() }
        filters.minPressure = fields["min_pressure"].flatMap { $0.is("none") ? nil : $0.integer(in: 0...Int32.max) }
        filters.palmSize = fields["palm_size"].flatMap { $0.is("none") ? nil : $0.integer(in: 1...Int32.max) }
        if let counts = fields["trim"]?.tuple("first", "last")?.map({ $0.integer(in: 0...100) ?? 0 }) {
            (filters.trimFirst, filters.trimLast) = (counts[0], counts[1])
        }
        return filters
    }
}
