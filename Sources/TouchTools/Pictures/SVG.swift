import TouchCore
import TouchValues

/// Draws a layout: frames dashed, hit shapes filled, slop as a halo, and any touches as a heat map.
package struct SVG {
    private static let palette = [
        "#2563eb", "#ea580c", "#16a34a", "#9333ea", "#0891b2", "#db2777", "#ca8a04", "#4f46e5",
    ]
    private static let (grey, red) = ("#64748b", "#dc2626")

    let layout: Layout
    /// The regions that are drawn.
    let regions: [Region]
    /// One pixel of the picture, in points.
    let pixel: Double
    private let colors: [Region: String]
    /// The touches of a recording, if there is one.
    let touches: TouchMap?
    /// The number of each region's clip path.
    private let clips: [Region: Int]

    package init(_ layout: Layout, showingDisabled: Bool = false, touches: TouchMap? = nil) {
        self.layout = layout
        self.touches = touches
        regions = layout.regions.filter { (showingDisabled || $0.isEnabled) && $0.visibleBounds != nil }
        pixel = max(layout.metrics.size.width, layout.metrics.size.height) / 800
        clips = Dictionary(uniqueKeysWithValues: zip(layout.regions.filter(\.clips), 0...))
        var next = -1
        colors = layout.regions.reduce(into: [:]) { colors, region in
            if region.isCandidate && !region.spec.isDeadZone { next += 1 }
            colors[region] =
                region.spec.isDeadZone ? Self.red : region.isCandidate ? Self.palette[next % Self.palette.count] : nil
        }
    }

    func color(of region: Region?) -> String { region.flatMap { colors[$0] } ?? Self.grey }

    package func text() -> String {
        let size = layout.metrics.size
        let view = Rect(size: size).grown(by: 12 * pixel)
        let head = """
            <svg xmlns="http://www.w3.org/2000/svg" width="\((view.size.width / pixel).brief)" \
            height="\((view.size.height / pixel).brief)" viewBox="\(numbers(view.min.x, view.min.y, view.size.width, view.size.height))" \
            font-family="DejaVu Sans, Verdana, sans-serif" stroke-linejoin="round" stroke-linecap="round">
            <defs><pattern id="dead" width="\(px(8))" height="\(px(8))" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">\
            <rect width="\(px(3))" height="\(px(8))" fill="\(Self.red)" opacity="0.3"/></pattern></defs>
            <rect \(attributes(of: view)) rx="\(px(14))" fill="#1e293b"/>
            <rect \(attributes(of: Rect(size: size))) fill="#f8fafc"/>
            """
        return ([head] + regions.map(clippedArea) + heat + (touches?.strokes ?? []).map(path) + labels + ["</svg>\n"])
            .joined(separator: "\n")
    }

    private func clippedArea(of region: Region) -> String {
        let ownClip = #"<clipPath id="clip\#(clips[region] ?? 0)"><\#(element(for: region.shape))/></clipPath>"#
        return (region.clips ? ownClip : "")
            + region.lineage.dropFirst().filter(\.clips).reduce(area(of: region)) {
                #"<g clip-path="url(#clip\#(clips[$1] ?? 0))">\#($0)</g>"#
            }
    }

    private func area(of region: Region) -> String {
        let color = color(of: region)
        let title = [region.spec.name, touches?.tally(of: region)].compactMap { $0 }.joined(separator: ": ")
        var parts = [#"<g stroke="\#(color)" stroke-width="\#(px(1.5))"><title>\#(escaped(title))</title>"#]
        parts.append(
            #"<rect \#(attributes(of: region.frame)) fill="none" stroke-dasharray="\#(px(3)) \#(px(5))" opacity="0.5"/>"#
        )
        guard region.spec.takesContacts else { return parts.joined() + "</g>" }
        let shape = element(for: region.shape)
        if region.slop > 0 {
            parts.append(#"<\#(shape) fill="\#(color)" stroke-width="\#(numbers(2 * region.slop))" opacity="0.12"/>"#)
        }
        let fill = region.spec.isDeadZone ? #"fill="url(#dead)""# : #"fill="\#(color)" fill-opacity="0.12""#
        parts.append(#"<\#(shape) \#(fill)\#(region.isEnabled ? "" : #" opacity="0.35""#)/>"#)
        return parts.joined() + marks(of: region) + "</g>"
    }

    private func path(of stroke: TouchMap.Stroke) -> String {
        let color = color(of: stroke.region)
        let landing = stroke.points[0]
        let line =
            #"<polyline points="\#(list(stroke.points))" fill="none" stroke="\#(color)" stroke-width="\#(px(3))" opacity="0.8"/>"#
        return (stroke.points.count > 1 ? line : "")
            + #"<circle cx="\#(numbers(landing.x))" cy="\#(numbers(landing.y))" r="\#(px(6))" fill="\#(color)" stroke="white" stroke-width="\#(px(2))"/>"#
    }

    private func element(for shape: Shape) -> String {
        switch shape {
        case .box(let rect, let radii):
            #"rect \#(attributes(of: rect)) rx="\#(numbers(radii.width))" ry="\#(numbers(radii.height))""#
        case .polygon(let points): #"polygon points="\#(list(points))" fill-rule="evenodd" clip-rule="evenodd""#
        }
    }

    func attributes(of rect: Rect) -> String {
        #"x="\#(numbers(rect.min.x))" y="\#(numbers(rect.min.y))" width="\#(numbers(rect.size.width))" height="\#(numbers(rect.size.height))""#
    }

    func px(_ count: Double) -> String { (count * pixel).precise }
    func numbers(_ values: Double...) -> String {
        values.map { pixel < 0.1 ? $0.precise : $0.brief }.joined(separator: " ")
    }
    func list(_ points: [SurfacePoint]) -> String { points.map { numbers($0.x, $0.y) }.joined(separator: " ") }

    func escaped(_ text: String) -> String {
        text.printable.replacing {
            ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\u{fffe}": "\u{fffd}", "\u{ffff}": "\u{fffd}"][$0]
        }
    }
}
