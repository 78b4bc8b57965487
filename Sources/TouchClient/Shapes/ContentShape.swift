import TouchProtocol

/// A hit area. Scaling and offsetting move it, in the order given, and never the coordinates.
public struct ContentShape: Sendable {
    private var outline: JSON
    private var scale = (x: 1.0, y: 1.0)
    private var offset = (x: 0.length, y: 0.length)

    /// The whole frame.
    public static let rect = ContentShape(outline: ["type": "rect"])
    /// The largest circle in the frame.
    public static let circle = ContentShape(outline: ["type": "circle"])
    /// The ellipse that fills the frame.
    public static let ellipse = ContentShape(outline: ["type": "ellipse"])
    /// The frame with its shorter sides fully rounded.
    public static let capsule = ContentShape(outline: ["type": "capsule"])

    /// The frame with rounded corners.
    public static func rect(cornerRadius: any Distance) -> ContentShape {
        ContentShape(outline: ["type": "rounded_rect", "radius": JSON(distance: cornerRadius)])
    }

    /// The area within three or more points, measured from the frame's top left corner.
    public static func polygon(_ points: [(x: any Distance, y: any Distance)]) -> ContentShape {
        ContentShape(outline: [
            "type": "polygon", "points": .array(points.map { [JSON(distance: $0.x), JSON(distance: $0.y)] }),
        ])
    }

    /// The shape scaled about its centre.
    public func scale(_ factor: Double) -> ContentShape { scale(x: factor, y: factor) }
    /// The shape scaled about its centre, by a factor for each axis.
    public func scale(x: Double = 1, y: Double = 1) -> ContentShape {
        ContentShape(outline: outline, scale: (scale.x * x, scale.y * y), offset: (offset.x * x, offset.y * y))
    }

    /// The shape moved right and down.
    public func offset(x: any Distance = 0, y: any Distance = 0) -> ContentShape {
        // A percentage and a length have no sum, and the daemon refuses what stands for that.
        let sums = [offset.x.adding(x.length), offset.y.adding(y.length)].map { $0 ?? Double.nan.length }
        return ContentShape(outline: outline, scale: scale, offset: (sums[0], sums[1]))
    }

    func json(_ density: Density) -> JSON {
        let shift = [offset.x, offset.y].map { JSON(distance: $0.inOneUnit(density)) }
        return outline + ["scale": [JSON(number: scale.x), JSON(number: scale.y)], "offset": .array(shift)]
    }
}
