import TouchValues

/// The size of a surface, as one device gives it.
package struct SurfaceMetrics: Equatable, Sendable {
    /// A point is 1/160 inch unless the surface says otherwise.
    package static let standardPointsPerMillimetre = 160 / 25.4

    package var size: Size
    package var pointsPerMillimetre: Double

    /// `physicalSize` is in millimetres.
    package init(size: Size, physicalSize: Size?) {
        self.size = size
        pointsPerMillimetre = physicalSize.map { size.diagonal / $0.diagonal } ?? Self.standardPointsPerMillimetre
    }

    func points(_ size: SizeSpec, of whole: Size) -> Size {
        Size(width: points(size.width, of: whole.width), height: points(size.height, of: whole.height))
    }

    package func points(_ length: Length, of whole: Double = 0) -> Double {
        switch length {
        case .points(let points): points
        case .millimetres(let millimetres): millimetres * pointsPerMillimetre
        case .percent(let percent): percent * whole / 100
        }
    }
}
