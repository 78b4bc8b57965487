import TouchCore
import TouchProtocol
import TouchValues

extension Layout {
    /// `touchd hit`: prints what a touch at a point would reach.
    package func printHit(at point: SurfacePoint, asJSON: Bool) throws(CommandError) {
        let (x, y, size) = (point.x, point.y, metrics.size)
        guard Rect(size: size).contains(point) else {
            throw .failure(
                "\(x.brief),\(y.brief) is off the surface, which is \(size.width.brief) x \(size.height.brief)")
        }
        let hit = hit(point)
        let isDead = hit?.region.spec.isDeadZone ?? false
        let reached = isDead ? [] : hit.map { Array($0.region.lineage) } ?? []
        if asJSON {
            let regions = reached.map { region -> JSON in
                [
                    "name": JSON(region.spec.name), "location": JSON(.zero + (point - region.frame.min)),
                    "gestures": JSON(region.spec.gestures.map(\.name)),
                ]
            }
            return try Console.write(json: [
                "region": JSON(hit?.region.spec.name), "dead_zone": .bool(isDead),
                "distance": hit.map { JSON(points: $0.miss ?? 0) } ?? .null, "regions": .array(regions),
            ])
        }
        let lines = reached.map { region in
            let (local, gestures) = (point - region.frame.min, region.spec.gestures.map(\.name.printable))
            return
                "  \(region.spec.name.printable) at \(local.x.brief),\(local.y.brief): \(gestures.isEmpty ? "no gestures" : gestures.joined(separator: ", "))\n"
        }
        try Console.write("A touch at \(x.brief),\(y.brief) would \(explainHit(at: point))\n" + lines.joined())
    }
}
