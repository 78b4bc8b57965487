/// Follows a position in steps, without chattering while a finger trembles on the boundary between two.
struct Stepper {
    /// The step that it is on.
    private(set) var level: Double
    /// 1 or -1 for the way that the last step went, and 0 before the first.
    private var direction = 0.0

    init(at level: Double) { self.level = level }

    var hasStepped: Bool { direction != 0 }

    /// Goes to the step that `nearest` gives. A step that reverses the last needs a position `margin` past the boundary.
    mutating func follow(_ position: Double, margin: Double, nearest: (Double) -> Double) {
        let next = nearest(position)
        let way: Double = next > level ? 1 : -1
        guard next != level, way != -direction || (nearest(position - way * margin) - level) * way > 0 else { return }
        level = next
        direction = way
    }
}
