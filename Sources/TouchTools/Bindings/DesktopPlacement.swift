import TouchConfig
import TouchCore
import TouchProtocol
import TouchValues

/// How a surface lies on the desktop, which a `click` needs to know. By default it covers all of it, upright.
package struct DesktopPlacement: Equatable, Sendable {
    /// The surface that this placement is for, or nil for any.
    package var surface: String?
    /// The size of the box around all outputs, in the desktop's pixels.
    package var size = Size(width: 1, height: 1)
    /// The surface's part of that.
    package var frame = Rect(size: Size(width: 1, height: 1))
    /// Clockwise.
    package var quarterTurns = 0

    package init() {}

    package func onDesktop(_ point: UnitPoint) -> UnitPoint {
        var point = point
        for _ in 0..<quarterTurns { point = UnitPoint(x: 1 - point.y, y: point.x) }
        return UnitPoint(
            x: (frame.min.x + point.x * frame.size.width) / size.width,
            y: (frame.min.y + point.y * frame.size.height) / size.height)
    }

    /// The placement as it is written in a bindings file.
    package var text: String {
        let numbers = [frame.min.x, frame.min.y, frame.size.width, frame.size.height].map(\.brief)
        let place = "size: [\(size.width.brief), \(size.height.brief)], frame: [\(numbers.joined(separator: ", "))], "
        return "{\(frame.size == size ? "" : place)rotate: \(quarterTurns * 90)}"
    }

    static func all(from value: Value) -> [DesktopPlacement] {
        var placements: [DesktopPlacement] = []
        for item in value.node.items == nil ? [value] : value.list() {
            guard let placement = DesktopPlacement(item) else { continue }
            if placements.contains(where: { $0.surface == placement.surface }) {
                item.report("an earlier entry of 'desktop' is for the same surface; give each its own 'surface'")
            }
            placements.append(placement)
        }
        return placements
    }

    private init?(_ value: Value) {
        guard let fields = value.fields(["rotate", "size", "frame", "surface"], of: "'desktop'") else { return nil }
        surface = fields["surface"]?.name()
        fields.read("rotate", into: &quarterTurns) { $0.quarterTurns() }
        guard (fields["size"] == nil) == (fields["frame"] == nil) else {
            value.report("'desktop' needs both the desktop's 'size' and the surface's 'frame' in it, or neither")
            return nil
        }
        let parts = fields["frame"]?.tuple("x", "y", "width", "height")?.compactMap {
            $0.amount(in: "px", sign: .notNegative)
        }
        guard let size = fields["size"]?.size(in: "px"), let parts, parts.count == 4 else { return }
        self.size = size
        frame = Rect(origin: SurfacePoint(x: parts[0], y: parts[1]), size: Size(width: parts[2], height: parts[3]))
        if min(parts[2], parts[3]) == 0 || parts[0] + parts[2] > size.width || parts[1] + parts[3] > size.height {
            fields["frame"]?.report("'frame' must be a part of the desktop's 'size', and not empty")
        }
    }
}
