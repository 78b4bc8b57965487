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

/// A width and a height as a user wrote them.
package struct SizeSpec: Hashable, Sendable {
    package var width: Length
    package var height: Length

    package init(width: Length, height: Length) { (self.width, self.height) = (width, height) }
}
