import TouchValues

/// A region's hit area, relative to its frame.
package struct ShapeSpec: Sendable {
    package typealias Offset = (x: Length, y: Length)

    package enum Outline: Sendable {
        case rect, circle, ellipse, capsule
        case roundedRect(radius: Length)
        case polygon([Offset])
    }

    package var outline = Outline.rect
    package var scale = (x: 1.0, y: 1.0)
    package var offset: Offset = (.points(0), .points(0))

    package init() {}

    /// The shape's `type` in the region file.
    package var typeName: String {
        switch outline {
        case .rect: "rect"
        case .circle: "circle"
        case .ellipse: "ellipse"
        case .capsule: "capsule"
        case .roundedRect: "rounded_rect"
        case .polygon: "polygon"
        }
    }

    /// Whether its type and its frame say all about it, as they do unless it is a polygon, or is scaled or offset.
    package var followsFrame: Bool {
        if case .polygon = outline { false } else { scale == (1, 1) && offset.x.amount == 0 && offset.y.amount == 0 }
    }

    /// The radius of a rounded rectangle's corners, in a frame of this size.
    package func radius(in size: Size, _ metrics: SurfaceMetrics) -> Double? {
        guard case .roundedRect(let radius) = outline else { return nil }
        let side = min(size.width, size.height)
        return min(metrics.points(radius, of: side), side / 2)
    }

    func shape(in frame: Rect, _ metrics: SurfaceMetrics) -> Shape {
        let size = frame.size
        let side = min(size.width, size.height)
        func vector(_ offset: Offset) -> Vector {
            Vector(x: metrics.points(offset.x, of: size.width), y: metrics.points(offset.y, of: size.height))
        }
        func scaled(_ size: Size) -> Size { Size(width: size.width * scale.x, height: size.height * scale.y) }
        func square(_ side: Double) -> Size { Size(width: side, height: side) }
        let center = frame.center + vector(offset)
        func box(_ size: Size, radii: Size) -> Shape {
            .box(Rect(center: center, size: scaled(size)), cornerRadii: scaled(radii))
        }
        switch outline {
        case .rect: return box(size, radii: square(0))
        case .circle: return box(square(side), radii: square(side / 2))
        case .ellipse: return box(size, radii: size * 0.5)
        case .capsule: return box(size, radii: square(side / 2))
        case .roundedRect: return box(size, radii: square(radius(in: size, metrics) ?? 0))
        case .polygon(let corners):
            return .polygon(
                corners.map {
                    let arm = frame.min + vector($0) - frame.center
                    return center + Vector(x: arm.x * scale.x, y: arm.y * scale.y)
                })
        }
    }
}
