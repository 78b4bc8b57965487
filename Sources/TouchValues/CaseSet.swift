/// An enum of at most eight cases, each of which has a bit of its own in a `CaseSet`.
package protocol SetCase {
    var bit: UInt8 { get }
}

/// A set of an enum's cases. A `Set` would hash a case's name at each lookup.
package struct CaseSet<Case: SetCase>: OptionSet, Hashable, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package init(of cases: some Sequence<Case>) { rawValue = cases.reduce(0) { $0 | $1.bit } }
}

extension Phase: SetCase {
    package var bit: UInt8 {
        switch self {
        case .began: 1
        case .changed: 2
        case .ended: 4
        case .cancelled: 8
        }
    }

    package func isIn(_ set: CaseSet<Phase>) -> Bool { set.rawValue & bit != 0 }
}

extension Direction: SetCase {
    package var bit: UInt8 {
        switch self {
        case .right: 1
        case .downRight: 2
        case .down: 4
        case .downLeft: 8
        case .left: 16
        case .upLeft: 32
        case .up: 64
        case .upRight: 128
        }
    }

    package func isIn(_ set: CaseSet<Direction>) -> Bool { set.rawValue & bit != 0 }
}

extension CaseSet<Direction> {
    /// What the region file's `any` stands for.
    package static let any = Self(of: [.left, .right, .up, .down])

    package var hasDiagonals: Bool { rawValue & ~Self.any.rawValue != 0 }
}
