import GestureCore
import InputEvents
import Normalizer
import TouchGeometry
import TouchText

extension SurfaceSpec {
    /// What is valid but was surely not meant, and is cheap enough to find whenever the file is loaded.
    var nearMisses: [Diagnostic] {
        var found: [Diagnostic] = []
        if let size = settings.geometry.physicalSize, min(size.width, size.height) < Projection.plausibleSide.lowerBound
        {
            found.append(
                .warning(
                    "a 'physical_size' of \(size.width.brief) x \(size.height.brief) is under 20 mm a side; "
                        + "write it in millimetres, not in centimetres or inches", at: marks["physical_size"]))
        }
        let metrics = assumedMetrics
        func check(_ region: RegionSpec, in parent: Rect) {
            let frame = region.place(in: parent, metrics)
            if region.frame != nil && !min(frame.size.width, frame.size.height).reaches(1) {
                found.append(
                    .warning(
                        "region \(region.name.quoted) is under 1 point wide or high (\(frame.size.width.brief) x "
                            + "\(frame.size.height.brief)); a 'frame' is in points, and a share is written as 30%",
                        at: region.mark))
            }
            if region.passesThrough && settings.grab != .regions {
                let cause =
                    settings.grab == .all ? "passes nothing on under 'grab: all'" : "has no effect without a grab"
                found.append(.warning("'passthrough' \(cause); write 'grab: regions'", at: region.mark))
            }
            for child in region.children { check(child, in: frame) }
        }
        for region in regions { check(region, in: Rect(size: metrics.size)) }
        if settings.match.kind == .touchpad, let warning = pointerRoomWarning(metrics) {
            found.append(.warning(warning, at: marks["grab"]))
        }
        return found
    }

    /// For a touchpad of this size: says so if the regions keep nearly all of it from the desktop.
    package func pointerRoomWarning(_ metrics: SurfaceMetrics) -> String? {
        guard settings.grab == .regions else { return nil }
        let (layout, side) = (Layout([Layout.Layer(regions: regions)], metrics: metrics), 20)
        let free = (0..<side * side).count { cell in
            let unit = Vector(x: Double(cell % side) + 0.5, y: Double(cell / side) + 0.5) * (1 / Double(side))
            let hit = layout.hit(SurfacePoint(x: unit.x * metrics.size.width, y: unit.y * metrics.size.height))
            return hit.map { layout.regions[$0.region].spec }.map { $0.passesThrough && !$0.isDeadZone } ?? true
        }
        guard free < side * side / 10 else { return nil }
        return "under 'grab: regions', the regions leave the touchpad no room to move the pointer; "
            + "give them smaller frames or 'passthrough: true', or remove the grab"
    }
}
