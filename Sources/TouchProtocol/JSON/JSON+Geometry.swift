import TouchValues

extension JSON {
    package init(_ point: SurfacePoint) { self = ["x": JSON(points: point.x), "y": JSON(points: point.y)] }

    package init(_ size: Size?) {
        self = size.map { ["width": JSON(points: $0.width), "height": JSON(points: $0.height)] } ?? .null
    }
}
