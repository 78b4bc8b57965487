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
