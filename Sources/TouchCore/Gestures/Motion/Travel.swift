import TouchValues

/// How far the centroid of a group of fingers has moved. It does not jump when fingers come or go.
struct Travel {
    let start: SurfacePoint
    private(set) var translation = Vector.zero
    private var centroid: SurfacePoint

    init(_ fingers: FingerGroup) { (start, centroid) = (fingers.centroid, fingers.centroid) }

    var position: SurfacePoint { start + translation }

    /// Takes every input, so that it knows when the fingers are others.
    @inline(__always) mutating func update(_ input: Input, _ fingers: FingerGroup) {
        switch input {
        case .moved:
            let now = fingers.centroid
            (translation, centroid) = (translation + (now - centroid), now)
        case .landed: centroid = fingers.centroid
        case .lifted(let remaining): centroid = fingers.all.centroid(of: remaining)
        case .timer, .won: break
        }
    }
}
