import TouchCore
import TouchValues

/// Collects where a recording's touches land: how many in each small square, and how many on and around each region.
package final class TouchMap: EventOutput {
    /// The way of one contact, and the region that got it.
    struct Stroke {
        var points: [SurfacePoint]
        var region: Region?
    }

    struct Square: Hashable {
        var column: Int
        var row: Int
    }

    /// With more touches than this, strokes would hide each other, and only the heat map is drawn.
    private static let strokeLimit = 50
    /// A landing on nothing counts as a miss of the nearest region within this.
    private static let missDistance = Length.millimetres(5)

    package let wantsContacts = true
    private(set) var strokes: [Stroke] = []
    private(set) var landings: [Square: Int] = [:]
    /// The side of a square, in points.
    private(set) var side = 1.0

    /// The device's layout, and a copy in which every region reaches as far as its misses.
    private var layouts: (exact: Layout, wide: Layout)?
    private var count = 0
    private var strokeOfContact: [Int: Int] = [:]
    private var tallies: [String: (hits: Int, near: Int, missed: Int)] = [:]

    func follow(_ pipeline: DevicePipeline) {
        let (file, metrics) = (pipeline.surface.lists[0], pipeline.layout.metrics)
        func widened(_ regions: [RegionSpec]) -> [RegionSpec] {
            regions.map { region in
                var region = region
                region.hitSlop = .points(metrics.points(region.hitSlop) + metrics.points(Self.missDistance))
                region.children = widened(region.children)
                return region
            }
        }
        layouts = (pipeline.layout, Layout([RegionList(widened(file.specs), after: file)], metrics: metrics))
        side = max(metrics.size.width, metrics.size.height) / 80
    }

    /// What has landed on a region and around it, in words. It is nil for a region that takes no touches.
    func tally(of region: Region) -> String? {
        guard region.spec.takesContacts else { return nil }
        let tally = tallies[region.spec.name] ?? (0, 0, 0)
        return tally.hits.counting("hit") + (tally.near > 0 ? ", \(tally.near) near" : "")
            + (tally.missed > 0 ? ", \(tally.missed) missed" : "")
    }

    package func nextID() -> Int64 { 0 }
    package func send(_ event: GestureEvent, from label: GestureLabel) {}
    package func send(_ notice: Notice, at time: Instant) {}

    package func show(
        _ frame: borrowing ContactFrame, down: ContactSet, owners: borrowing ContactTable<Owner?>, on device: String
    ) {
        for number in frame.moved where !strokes.isEmpty {
            if let index = strokeOfContact[number] { strokes[index].points.append(frame.contacts[number].position) }
        }
        for number in frame.landed {
            let point = frame.contacts[number].position
            let hit = layouts?.exact.hit(point)
            count(point, hit)
            strokeOfContact[number] = strokes.count
            if count <= Self.strokeLimit {
                strokes.append(Stroke(points: [point], region: hit?.region))
            } else {
                strokes = []
            }
        }
    }

    private func count(_ point: SurfacePoint, _ hit: Hit?) {
        count += 1
        landings[
            Square(column: (point.x / side).rounded(.down).whole, row: (point.y / side).rounded(.down).whole),
            default: 0] += 1
        if let hit {
            let name = hit.region.spec.name
            if hit.miss == nil {
                tallies[name, default: (0, 0, 0)].hits += 1
            } else {
                tallies[name, default: (0, 0, 0)].near += 1
            }
        }
        // A landing on a page just beside its button has missed that button too.
        if hit?.miss == nil, let near = layouts?.wide.hit(point)?.region.spec.name, near != hit?.region.spec.name {
            tallies[near, default: (0, 0, 0)].missed += 1
        }
    }
}
