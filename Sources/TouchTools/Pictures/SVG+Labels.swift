import TouchCore
import TouchValues

/// Names, and lists of gestures where there is room.
extension SVG {
    private struct Label {
        var name: String
        var fontSize: Double
        var gestures: String?
    }

    /// In pixels. Under the last, a name is shortened, or left to the region's tooltip.
    private static let fontSizes = [15.0, 12, 10, 8]
    private static let gestureFontSize = 11.0
    /// The width of a character, as a share of the font's size.
    private static let advance = 0.7

    var labels: [String] {
        var placer = LabelPlacer()
        let surface = Rect(size: layout.metrics.size)
        return regions.reversed().compactMap { region in
            guard let visible = region.visibleBounds?.intersection(surface) else { return nil }
            let (bounds, shape) = (visible.grown(by: -min(4 * pixel, visible.size.height / 8)), region.shape)
            let isCovered = { (point: SurfacePoint) in layout.exactHit(point)?.liesAbove(region) == true }
            let isRoomy = bounds.size.height > 110 * pixel && shape.contains(bounds.min)
            for cover in [isCovered, nil] {
                for label in choices(for: region, width: bounds.size.width) {
                    let place = placer.place(
                        size(of: label), within: bounds,
                        preferringTop: isRoomy || cover == nil,
                        holds: { shape.contains($0) && !region.isClipped(at: $0) }, isCovered: cover)
                    if let place { return text(of: label, at: place, color: color(of: region)) }
                }
            }
            return nil
        }
    }

    /// The fullest first.
    private func choices(for region: Region, width: Double) -> [Label] {
        let name = region.spec.name.printable + (region.isEnabled ? "" : " (disabled)")
        let value = region.value.map { " at \($0.current.precise)" } ?? ""
        let gestures =
            touches?.tally(of: region) ?? region.spec.gestures.map(\.name.printable).joined(separator: ", ") + value
        let whole = Self.fontSizes.map { Label(name: name, fontSize: $0 * pixel) }
        guard let smallest = whole.last else { return [] }
        let room = (width / (smallest.fontSize * Self.advance)).whole
        let shortened = [room, room / 2].filter { $0 > 1 && $0 < name.columns }.map {
            Label(name: name.shortened(to: $0), fontSize: smallest.fontSize)
        }
        let full = whole.prefix(gestures.isEmpty ? 0 : touches == nil ? 1 : whole.count)
        return full.map { Label(name: name, fontSize: $0.fontSize, gestures: gestures) } + whole
            + shortened
    }

    private func size(of label: Label) -> Size {
        let second = Double(label.gestures?.columns ?? 0) * Self.gestureFontSize * pixel * 0.6
        return Size(
            width: max(Double(label.name.columns) * label.fontSize * Self.advance, second),
            height: label.fontSize * 1.1 + (label.gestures == nil ? 0 : 15 * pixel))
    }

    private func text(of label: Label, at place: Rect, color: String) -> String {
        func line(_ text: String, y: Double, _ style: String) -> String {
            #"<text x="\#(numbers(place.center.x))" y="\#(numbers(y))" text-anchor="middle" fill="\#(color)" \#(style)>\#(escaped(text))</text>"#
        }
        let baseline = place.min.y + label.fontSize * 0.85
        return line(label.name, y: baseline, #"font-size="\#(numbers(label.fontSize))" font-weight="bold""#)
            + (label.gestures.map { line($0, y: baseline + 15 * pixel, #"font-size="\#(px(Self.gestureFontSize))""#) }
                ?? "")
    }
}
