/// A length as a user wrote it, before the surface that gives it meaning is known.
package enum Length: Hashable, Sendable {
    case points(Double)
    case millimetres(Double)
    case percent(Double)

    /// A limit that nothing exceeds.
    package static var unlimited: Length { .points(.infinity) }

    package var amount: Double {
        switch self {
        case .points(let amount), .millimetres(let amount), .percent(let amount): amount
        }
    }
}

/// The size of a surface, as one device gives it.
package struct SurfaceMetrics: Equatable, Sendable {
    /// A point is 1/160 inch unless the surface says otherwise.
    package static let standardPointsPerMillimetre = 160 / 25.4

    package var size: Size
    package var pointsPerMillimetre: Double

    package init(size: Size, pointsPerMillimetre: Double = standardPointsPerMillimetre) {
        self.size = size
        self.pointsPerMillimetre = pointsPerMillimetre
    }

    package func points(_ length: Length, of whole: Double = 0) -> Double {
        switch length {
        case .points(let points): points
        case .millimetres(let millimetres): millimetres * pointsPerMillimetre
        case .percent(let percent): percent * whole / 100
        }
    }
}
