import TouchValues

/// The length of a stroke, counted in steps so that jitter adds nothing.
struct PathLength {
    private(set) var length = 0.0
    private let step: Double
    private var lastCorner = Vector.zero

    init(step: Double) { self.step = step }

    mutating func extend(to translation: Vector) {
        let distance = (translation - lastCorner).length
        if distance.reaches(step) { (length, lastCorner) = (length + distance, translation) }
    }
}
