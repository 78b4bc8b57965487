import Glibc
import TouchValues

/// A bit for each direction. A `Set` would hash a direction's name whenever a stroke is judged.
package struct DirectionSet: OptionSet, Hashable, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package init(_ direction: Direction) {
        rawValue =
            switch direction {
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

    /// What the region file's `any` stands for.
    package static var any: DirectionSet { Self(.left).union(Self(.right)).union(Self(.up)).union(Self(.down)) }

    package func includes(_ direction: Direction) -> Bool { contains(Self(direction)) }
}

extension Direction {
    /// The nearest of four directions, or of eight.
    init(of vector: Vector, ofEight: Bool = false) {
        let (across, along) = (abs(vector.x), abs(vector.y))
        if ofEight && min(across, along) > max(across, along) * tan(.pi / 8) {
            self = vector.y < 0 ? (vector.x < 0 ? .upLeft : .upRight) : (vector.x < 0 ? .downLeft : .downRight)
        } else {
            self = across >= along ? (vector.x < 0 ? .left : .right) : (vector.y < 0 ? .up : .down)
        }
    }
}
