import TouchCore
import TouchValues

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
}
