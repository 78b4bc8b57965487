import TouchCore
import TouchSystem
import TouchValues

/// Finds each label a place inside its own region, where no other label is.
struct LabelPlacer {
    private var taken: [Rect] = []

    /// `holds` says whether a point is in the region, and `isCovered` whether another region lies over it there.
    /// Without the latter a label goes to a side, since the regions on top have theirs in the middle.
    mutating func place(
        _ size: Size, within bounds: Rect, preferringTop: Bool, holds: (SurfacePoint) -> Bool,
        isCovered: ((SurfacePoint) -> Bool)?
    ) -> Rect? {
        let slack = Vector(x: bounds.size.width - size.width, y: bounds.size.height - size.height)
        guard slack.x >= 0 && slack.y >= 0 else { return nil }
        let rows = (preferringTop ? [] : [0.5]) + (0...12).map { Double($0) / 12 }
        let places = (isCovered == nil ? [0, 1, 0.5] : [0.5, 0, 1]).lazy.flatMap { column in
            rows.map { Rect(origin: bounds.min + Vector(x: slack.x * column, y: slack.y * $0), size: size) }
        }
        let found = places.first { place in
            let probes = Self.probes(of: place)
            return probes.allSatisfy(holds) && !taken.contains { $0.intersection(place) != nil }
                && !probes.contains { isCovered?($0) == true }
        }
        if let found { taken.append(found) }
        return found
    }

    private static func probes(of place: Rect) -> [SurfacePoint] {
        [0.01, 0.5, 0.99].flatMap { x in
            [0.01, 0.99].map { y in place.min + Vector(x: place.size.width * x, y: place.size.height * y) }
        }
    }
}

extension String {
    /// Cut to this many terminal columns, with an ellipsis if anything is lost.
    func shortened(to width: Int) -> String {
        guard columns > width else { return self }
        var room = width - 1
        return String(
            prefix {
                room -= $0.columns
                return room >= 0
            }) + "…"
    }

    var columns: Int { reduce(0) { $0 + $1.columns } }
}
