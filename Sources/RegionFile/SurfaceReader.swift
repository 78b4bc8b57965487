import Documents
import Normalizer
import TouchGeometry
import TouchJSON
import TouchText

/// Reads a surface's own keys.
enum SurfaceReader {
    static let keys: Keys = [
        "device", "size", "physical_size", "range", "swap_axes", "invert_x", "invert_y", "rotate", "calibration",
        "filter", "idle", "grab", "defaults",
    ]
    static let deviceKeys: Keys = ["name", "kind", "path", "vendor", "product"]
    static let filterKeys: Keys = [
        "min_contact", "debounce", "min_pressure", "palm_size", "trim", "smoothing", "stuck_after", "pen_priority",
    ]
    static let idleKeys: Keys = ["after", "swallow"]

    static func surface(named name: String, from fields: Fields, _ regions: RegionReader) -> SurfaceSpec {
        var surface = SurfaceSpec(name: name)
        surface.marks = Dictionary(fields.entries.map { ($0.key, $0.mark) }) { first, _ in first }
        fields.read("device", into: &surface.settings.match, match)
        surface.settings.geometry = geometry(from: fields)
        fields.read("filter", into: &surface.settings.filters, filters)
        fields.read("grab", into: &surface.settings.grab) { $0.keyword() }
        if let idle = fields["idle"]?.fields(idleKeys, of: "'idle'") {
            idle.read("after", into: &surface.settings.idleAfter) { $0.durationLimit(.positive) }
            idle.read("swallow", into: &surface.settings.swallowsWake) { $0.flag() }
        }
        fields.read("defaults", into: &surface.defaults, GestureReader.defaults)
        surface.regions = fields["regions"].map { regions.regions(from: $0, defaults: surface.defaults) } ?? []
        return surface
    }

    private static func match(from value: Value) -> DeviceMatch? {
        guard let fields = value.fields(deviceKeys, of: "'device'") else { return nil }
        return DeviceMatch(
            kind: fields["kind"]?.keyword(), name: fields["name"]?.text().map(Glob.init),
            path: fields["path"]?.text().map(Glob.init), vendor: fields["vendor"]?.deviceID(),
            product: fields["product"]?.deviceID())
    }

    private static func geometry(from fields: Fields) -> GeometrySettings {
        var geometry = GeometrySettings()
        geometry.size = fields["size"]?.size(in: "pt")
        geometry.physicalSize = fields["physical_size"]?.size(in: "mm")
        if let range = fields["range"]?.fields(["x", "y"], of: "'range'") {
            geometry.rangeX = range["x"].flatMap(axisRange)
            geometry.rangeY = range["y"].flatMap(axisRange)
        }
        guard ["swap_axes", "invert_x", "invert_y", "rotate", "calibration"].contains(where: { fields[$0] != nil })
        else {
            return geometry
        }
        var orientation = Orientation()
        fields.read("swap_axes", into: &orientation.swapsAxes) { $0.flag() }
        fields.read("invert_x", into: &orientation.invertsX) { $0.flag() }
        fields.read("invert_y", into: &orientation.invertsY) { $0.flag() }
        fields.read("rotate", into: &orientation.quarterTurns) { value in
            let degrees = value.node.text.flatMap { Double(decimal: $0.trimmed) }
            return [0, 90, 180, 270].firstIndex { $0 == degrees } ?? value.refuse("0, 90, 180 or 270")
        }
        fields.read("calibration", into: &orientation.calibration, matrix)
        geometry.orientation = orientation
        return geometry
    }

    private static func axisRange(from value: Value) -> ClosedRange<Int32>? {
        let value = value.renamed("range: \(value.key)")
        guard let range = value.range(within: Int32.min...Int32.max) else { return nil }
        if range.lowerBound == range.upperBound {
            value.report("'\(value.key)' is empty; its max must be above its min")
        }
        return range
    }

    private static func matrix(from value: Value) -> Matrix? {
        // As udev has it: six numbers in one string.
        let pasted = value.node.text?.split(separator: " ").map { Double(decimal: $0) }
        let isPasted = pasted?.count == 6 && pasted?.contains(nil) == false
        let parts = isPasted ? pasted : value.tuple("a", "b", "c", "d", "e", "f")?.map { $0.number() }
        guard let numbers = parts?.compactMap({ $0 }), numbers.count == 6 else { return nil }
        let matrix = Matrix(numbers)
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
