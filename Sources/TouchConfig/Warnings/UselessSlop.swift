import TouchCore
import TouchValues

extension Layout {
    /// Regions whose `hit_slop` can never count, since a sibling beneath takes every near miss as an exact hit.
    var uselessSlop: [Diagnostic] {
        let surface = Rect(size: metrics.size)
        // Enough for any real panel, and it keeps a generated file from taking for ever.
        return regions.filter { $0.isCandidate && $0.slop > 0 }.prefix(1000).compactMap { region in
            let around = region.shape.bounds.grown(by: region.slop * 0.99)
            let edge = [0, 0.5, 1].flatMap { y in
                [0, 0.5, 1].map { Vector(x: $0 * around.size.width, y: y * around.size.height) }
            }
            let points = edge.map { around.min + $0 }.filter {
                $0 != around.center && surface.contains($0) && !region.shape.contains($0)
            }
            guard let beneath = points.first.flatMap(exactHit), beneath.parent === region.parent,
                region.liesAbove(beneath),
                !region.spec.isModal, points.allSatisfy({ exactHit($0) === beneath })
            else { return nil }
            return .warning(
                "the 'hit_slop' of \(region.spec.name.quoted) can never count, since \(beneath.spec.name.quoted) beneath it takes "
                    + "every near miss as an exact hit; make it a child of \(beneath.spec.name.quoted)",
                at: region.spec.mark)
        }
    }
}
