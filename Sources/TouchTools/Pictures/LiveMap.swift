import TouchCore
import TouchProtocol
import TouchValues

/// A picture of regions, fingers and gestures, kept up from the lines on the socket.
struct LiveMap {
    private typealias Area = Inspection.Area

    private struct Panel {
        var device: String
        var surface: String
        var title: String
        var size: Size
        var areas: [Area]
        var fingers: [SurfacePoint] = []
        /// Where the fingers have been since the first of them landed.
        var trail: [SurfacePoint] = []
    }

    private static let logLength = 6

    /// Shown while there is no device to draw.
    var notice = "Connecting..."
    private var panels: [Panel] = []
    /// The device that was touched last.
    private var current: String?
    private var running: [Int64: String] = [:]
    private var lastWinner: String?
    private var log: [(id: Int64?, text: String, ink: Ink)] = []

    init() {}

    mutating func disconnect(saying notice: String) { (panels, running, self.notice) = ([], [:], notice) }

    mutating func take(_ inspection: Inspection) {
        // A replay removes its device at the end, and the last picture should stay.
        if inspection.layouts.contains(where: { $0.device.device != "injected" }) || current ?? "injected" == "injected"
        {
            panels = inspection.layouts.map(Self.panel)
        }
        notice = "No touch device yet. 'touchd devices' says why."
    }

    mutating func take(_ message: Message) {
        guard case .contacts(let positions) = message.content else { return note(message.fields) }
        // Injected touches have no panel of their own beside a device's.
        if panels.contains(where: { $0.device == positions.device }) { current = positions.device }
        guard let index = shownIndex else { return }
        if panels[index].fingers.isEmpty { panels[index].trail = [] }
        panels[index].fingers = positions.contacts
        panels[index].trail = (panels[index].trail + panels[index].fingers).suffix(2000)
    }

    func draw(columns: Int, rows: Int) -> Canvas {
        var canvas = Canvas(columns: columns, rows: rows)
        let logRows = min(Self.logLength, rows / 4)
        for (offset, entry) in log.suffix(logRows).enumerated() {
            canvas.write(entry.text, column: 0, row: rows - logRows + offset, entry.ink)
        }
        guard let panel = shownIndex.map({ panels[$0] }) else {
            canvas.write(notice, column: 1, row: 1)
            return canvas
        }
        canvas.write(panel.title, centeredOn: columns / 2, row: 0, .bold)
        let (corner, scale) = placement(of: panel, columns: columns, rows: rows)
        draw(panel, on: &canvas) { corner + ($0 - .zero) * scale }
        return canvas
    }

    /// The surface and the point that a character shows. A finger that has landed may be dragged past the edge.
    func place(column: Int, row: Int, columns: Int, rows: Int) -> (
        surface: String, point: SurfacePoint, isInside: Bool
    )? {
        guard let panel = shownIndex.map({ panels[$0] }) else { return nil }
        let (corner, scale) = placement(of: panel, columns: columns, rows: rows)
        guard scale > 0 else { return nil }
        let point =
            SurfacePoint.zero + (Vector(x: Double(column) * 2 + 1, y: Double(row) * 4 + 2) - corner) * (1 / scale)
        return (panel.surface, point, Rect(size: panel.size).contains(point))
    }

    private var shownIndex: Int? { panels.firstIndex { $0.device == current } ?? panels.indices.first }

    /// Where a panel's corner lies, in braille dots, and how many of those a point takes. A dot is about square.
    private func placement(of panel: Panel, columns: Int, rows: Int) -> (corner: Vector, scale: Double) {
        let room = Size(
            width: Double(columns * 2 - 3), height: Double((rows - min(Self.logLength, rows / 4) - 1) * 4 - 3))
        let scale = max(min(room.width / panel.size.width, room.height / panel.size.height), 0)
        return (Vector(x: ((room.width - panel.size.width * scale) / 2).rounded() + 1, y: 5), scale)
    }

    private func draw(_ panel: Panel, on canvas: inout Canvas, dots: (SurfacePoint) -> Vector) {
        func outline(_ points: [SurfacePoint], _ ink: Ink) {
            for (start, end) in zip(points, points.dropFirst() + points.prefix(1)) {
                canvas.line(from: dots(start), to: dots(end), ink)
            }
        }
        func ink(of area: Area) -> Ink {
            area.isDeadZone
                ? .red : running.values.contains(area.name) ? .yellow : area.name == lastWinner ? .green : .blue
        }
        outline(Shape.box(Rect(size: panel.size), cornerRadii: Size(width: 0, height: 0)).outline, .faint)
        for area in panel.areas { outline(area.outline, ink(of: area)) }
        for point in panel.trail { canvas.line(from: dots(point), to: dots(point), .magenta) }
        var placer = LabelPlacer()
        let shapes = panel.areas.map { Shape.polygon($0.outline.map { .zero + dots($0) }) }
        for (index, area) in panel.areas.enumerated().reversed() {
            guard let (text, place) = label(area.name, in: shapes[index], under: shapes[(index + 1)...], &placer) else {
                continue
            }
            canvas.write(
                text, column: (place.min.x / 2).rounded().whole, row: (place.min.y / 4).rounded().whole, ink(of: area))
        }
        for finger in panel.fingers.map(dots) {
            canvas.write("●", column: finger.x.whole / 2, row: finger.y.whole / 4, .magenta)
        }
    }

    /// Writes a region's name inside its shape. Positions are in dots, of which a character has two by four.
    private func label(_ name: String, in shape: Shape, under others: ArraySlice<Shape>, _ placer: inout LabelPlacer)
        -> (String, Rect)?
    {
        let (outer, name) = (shape.bounds, name.printable)
        // Whole cells, and clear of the outline if that leaves any.
        func cells(inset: Double) -> Rect {
            let inner = outer.grown(by: -inset)
            return Rect(
                min: SurfacePoint(x: (inner.min.x / 2).rounded(.up) * 2, y: (inner.min.y / 4).rounded(.up) * 4),
                max: SurfacePoint(x: (inner.max.x / 2).rounded(.down) * 2, y: (inner.max.y / 4).rounded(.down) * 4))
        }
        guard let bounds = [1, -2].lazy.map(cells).first(where: { min($0.size.width, $0.size.height) > 0 }) else {
            return nil
        }
        let room = bounds.size.width.whole / 2
        for isCovered in [{ point in others.contains { $0.contains(point) } }, nil] {
            for text in [room, room / 2].map(name.shortened) where text != "…" {
                let place = placer.place(
                    Size(width: Double(text.columns * 2), height: 4), within: bounds,
                    preferringTop: bounds.size.height > 32,
                    holds: { shape.distance(to: $0) <= 2 }, isCovered: isCovered)
                if let place { return (text, place) }
            }
        }
        return nil
    }

    /// Adds an event to the log. Each run has one line, which its later events replace.
    private mutating func note(_ event: JSON) {
        let (id, phase, region) = (event["id"]?.integer, event["phase"]?.string, event["region"]?.string)
        if let id { running[id] = phase == "began" || phase == "changed" ? region : nil }
        if phase == "ended" { lastWinner = region }
        log.removeAll { id != nil && $0.id == id }
        let ink = ["ended": Ink.green, "cancelled": .faint][phase ?? ""] ?? (id == nil ? .cyan : .yellow)
        log = (log + [(id, EventLine.describe(event, inColor: false), ink)]).suffix(Self.logLength)
    }

    private static func panel(_ layout: Inspection.Layout) -> Panel {
        let device = layout.device
        let size = Size(width: max(device.size.width, 0.01), height: max(device.size.height, 0.01))
        let title = "\(device.name) on \(device.surface), \(size.width.brief) x \(size.height.brief) points"
        return Panel(device: device.device, surface: device.surface, title: title, size: size, areas: layout.areas)
    }
}
