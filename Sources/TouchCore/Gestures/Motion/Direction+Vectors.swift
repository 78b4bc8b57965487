import Glibc
import TouchValues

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
