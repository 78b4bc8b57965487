import TouchValues

/// The length of a stroke, counted in steps so that jitter adds nothing.
struct PathLength {
    private(set) var length = 0.0
    private var lastCorner = Vector.zero

    mutating func extend(to translation: Vector, inStepsOf step: Double) {
        let distance = (translation - lastCorner).length
        if distance.reaches(step) { (length, lastCorner) = (length + distance, translation) }
    }
}
