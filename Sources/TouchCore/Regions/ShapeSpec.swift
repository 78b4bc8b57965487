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
        case .roundedRect(let radius): return box(size, radii: square(min(metrics.points(radius, of: side), side / 2)))
        case .polygon(let corners):
            return .polygon(
                corners.map {
                    let arm = frame.min + vector($0) - frame.center
                    return center + Vector(x: arm.x * scale.x, y: arm.y * scale.y)
                })
        }
    }
}
