import TouchCore
import TouchProtocol
import TouchValues

enum ShapeReader {
    enum Kind: String, CaseIterable {
        case rect, circle, ellipse, capsule, polygon
        case roundedRect = "rounded_rect"
    }

    private static let commonKeys: Keys = ["type", "scale", "offset"]
    private static let roundedKeys = commonKeys + ["radius"]
    private static let polygonKeys = commonKeys + ["points"]

    static func keys(of kind: Kind) -> Keys {
        kind == .roundedRect ? roundedKeys : kind == .polygon ? polygonKeys : commonKeys
    }

    static func shape(from value: Value) -> ShapeSpec? {
        let isMap = value.node.entries != nil
        let word = isMap ? value.peek("type")?.renamed("shape") : value
        guard let kind: Kind = word == nil ? .rect : word?.keyword() else {
            if isMap { _ = value.fields(roundedKeys + ["points"], of: "a shape") }
            return nil
        }
        let fields = isMap ? value.fields(keys(of: kind), of: "a \(kind.rawValue) shape") : nil

        var shape = ShapeSpec()
        switch kind {
        case .rect: shape.outline = .rect
        case .circle: shape.outline = .circle
        case .ellipse: shape.outline = .ellipse
        case .capsule: shape.outline = .capsule
        case .roundedRect:
            if fields?["radius"] == nil {
                value.report("this shape needs a 'radius': {type: rounded_rect, radius: 12}")
            }
            shape.outline = .roundedRect(radius: fields?["radius"]?.length(allowingPercent: true) ?? .points(0))
        case .polygon:
            let points = fields?["points"]
            if points == nil {
                value.report("this shape needs 'points': {type: polygon, points: [[0, 0], [100%, 0], [50%, 100%]]}")
            }
            shape.outline = .polygon(points.flatMap(corners) ?? [])
        }
        fields?.read("scale", into: &shape.scale, scale)
        fields?.read("offset", into: &shape.offset) { $0.offset() }
        return shape
    }

    private static func corners(from value: Value) -> [ShapeSpec.Offset]? {
        guard let count = value.node.items?.count, count >= 3 else {
            return value.refuse("a polygon's 3 or more [x, y] points")
        }
        guard count <= 1024 else { return value.refuse("within the limit of 1,024 polygon points") }
        return value.list().compactMap { $0.offset() }
    }

    private static func scale(from value: Value) -> (x: Double, y: Double)? {
        let factors = (value.node.items == nil ? [value] : value.tuple("x", "y"))?.map {
            $0.number(in: 0.000001...1000)
        }
        guard let x = factors?.first ?? nil, let y = factors?.last ?? nil else { return nil }
        return (x, y)
    }
}
