import TouchCore
import TouchValues

extension Layout {
    /// Critical regions that a dead zone covers, even in part or only on another page.
    var coveredStops: [Diagnostic] {
        let regions = regions
        // Enough for any real panel, and it keeps a generated file from taking for ever.
        let deadZones = regions.filter(\.spec.isDeadZone).prefix(1000)
        return regions.filter { $0.isCritical && !$0.spec.gestures.isEmpty }.prefix(100).compactMap { stop in
            deadZones.first { $0.liesAbove(stop) && $0.overlaps(stop) }.map { zone in
                .warning(
                    "the dead zone \(zone.spec.name.quoted) covers the critical region \(stop.spec.name.quoted), where "
                        + "a touch would be missed; move one of them, or list the dead zone first", at: stop.spec.mark)
            }
        }
    }
}

extension Region {
    /// Whether any of 100 points, spread over the box that the two share, lies in both shapes.
    fileprivate func overlaps(_ other: Region) -> Bool {
        guard let box = visibleBounds?.intersection(other.shape.bounds) else { return false }
        let (own, others) = (shape, other.shape)
        return (0..<100).contains { cell in
            let share = Vector(x: Double(cell % 10) + 0.5, y: Double(cell / 10) + 0.5) * 0.1
            let point = box.min + Vector(x: share.x * box.size.width, y: share.y * box.size.height)
            return own.contains(point) && others.contains(point)
        }
    }
}
