import TouchValues

/// libinput's six numbers: `u' = a*u + b*v + c`, `v' = d*u + e*v + f`.
package struct Matrix: Equatable, Sendable {
    private let a, b, c, d, e, f: Double

    package static let identity = Matrix(a: 1, b: 0, c: 0, d: 0, e: 1, f: 0)

    package var numbers: [Double] { [a, b, c, d, e, f] }

    /// Whether it exchanges the axes more than it keeps them.
    package var isQuarterTurn: Bool { abs(b) + abs(d) > abs(a) + abs(e) }

    package func apply(to point: UnitPoint) -> UnitPoint {
        UnitPoint(x: a * point.x + b * point.y + c, y: d * point.x + e * point.y + f)
    }
}

extension Matrix {
    /// The matrix that does what `transform` does, which must be affine.
    package init?(of transform: (UnitPoint) -> UnitPoint) {
        let (origin, right, below) = (
            transform(UnitPoint(x: 0, y: 0)), transform(UnitPoint(x: 1, y: 0)), transform(UnitPoint(x: 0, y: 1))
        )
        self.init([right.x - origin.x, below.x - origin.x, origin.x, right.y - origin.y, below.y - origin.y, origin.y])
    }

    /// The point that `apply` takes to this one.
    package func source(of point: UnitPoint) -> UnitPoint {
        let (x, y, determinant) = (point.x - c, point.y - f, a * e - b * d)
        return UnitPoint(x: (x * e - y * b) / determinant, y: (y * a - x * d) / determinant)
    }

    /// Nil unless there are six numbers of a sane size, which do not flatten the surface into a line.
    package init?(_ numbers: [Double]) {
        guard numbers.count == 6, numbers.allSatisfy({ abs($0) <= 1e6 }),
            numbers[0] * numbers[4] != numbers[1] * numbers[3]
        else { return nil }
        self.init(a: numbers[0], b: numbers[1], c: numbers[2], d: numbers[3], e: numbers[4], f: numbers[5])
    }
}
