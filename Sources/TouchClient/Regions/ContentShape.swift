import TouchProtocol

/// A hit area. Scaling and offsetting move it, and never the coordinates.
public struct ContentShape: Sendable {
    private var outline: JSON
    private var scale: JSON = .null
    private var offset: JSON = .null

    public static let rect = ContentShape(outline: ["type": "rect"])
    public static let circle = ContentShape(outline: ["type": "circle"])
    public static let ellipse = ContentShape(outline: ["type": "ellipse"])
    public static let capsule = ContentShape(outline: ["type": "capsule"])

    public static func rect(cornerRadius: any Distance) -> ContentShape {
        ContentShape(outline: ["type": "rounded_rect", "radius": JSON(distance: cornerRadius)])
    }

    public static func polygon(_ points: [(x: any Distance, y: any Distance)]) -> ContentShape {
        ContentShape(outline: [
            "type": "polygon", "points": .array(points.map { [JSON(distance: $0.x), JSON(distance: $0.y)] }),
        ])
    }

    public func scale(_ factor: Double) -> ContentShape { scale(x: factor, y: factor) }
    public func scale(x: Double = 1, y: Double = 1) -> ContentShape {
        ContentShape(outline: outline, scale: [JSON(x), JSON(y)], offset: offset)
    }

    public func offset(x: any Distance = 0, y: any Distance = 0) -> ContentShape {
        ContentShape(outline: outline, scale: scale, offset: [JSON(distance: x), JSON(distance: y)])
    }

    var json: JSON { outline + ["scale": scale, "offset": offset] }
}
