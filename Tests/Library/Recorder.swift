import TouchClient
import TouchTesting

/// What a test's handlers have noted, in order.
@MainActor final class Recorder {
    private var lines: [String] = []

    func note(_ word: String) { lines.append(word) }
    func note(_ word: String, _ point: Point) { note("\(word) \(Int(point.x.rounded())),\(Int(point.y.rounded()))") }

    /// The lines since the last call.
    func take() -> [String] {
        defer { lines = [] }
        return lines
    }
}

extension TestScreen {
    /// A screen of 800 by 480 points.
    convenience init(
        surface: TouchSurface = TouchSurface(), @RegionBuilder of content: @escaping @MainActor () -> [Region]
    ) throws {
        try self.init(width: 800, height: 480, surface: surface, content)
    }

    /// A region's frame as "x y width height", in whole points.
    func box(_ name: String) throws -> String { try frame(of: name).words }

    /// The `data` of the regions in sight that have text as that.
    var texts: [String] { surface.visibleRegions.compactMap(\.data.string) }

    /// Taps each point, and leaves enough time that no two are a double tap.
    func tap(_ points: (Double, Double)...) throws {
        for (x, y) in points {
            try tap(x: x, y: y)
            try wait(0.5)
        }
    }
}

extension Frame {
    var words: String { [minX, minY, width, height].map { "\(Int($0.rounded()))" }.joined(separator: " ") }
}
