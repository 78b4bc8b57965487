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
        if marks["twin"] != nil && settings.twin != TwinSettings() && settings.grab != .regions {
            found.append(.warning("there is no twin without 'grab: regions'; write that too", at: marks["twin"]))
        }
        let metrics = assumedMetrics
        func check(_ region: RegionSpec, _ frame: Rect) {
            if region.frame != nil && frame.isUnderOnePoint {
                found.append(
                    .warning(
                        "region \(region.name.quoted) is under 1 point wide or high (\(frame.size.width.brief) x "
                            + "\(frame.size.height.brief)); a 'frame' is in points, and a share is written as 30%",
                        at: region.mark))
            }
            if region.passthrough != .never && settings.grab != .regions {
                let cause =
                    settings.grab == .all ? "passes nothing on under 'grab: all'" : "has no effect without a grab"
                found.append(.warning("'passthrough' \(cause); write 'grab: regions'", at: region.mark))
            }
            var hasTinyCells = false
            region.children.place(in: frame, grid: region.grid, metrics) { child, frame in
                check(child, frame)
                if region.grid != nil && child.frame == nil && frame.isUnderOnePoint { hasTinyCells = true }
            }
            if hasTinyCells {
                found.append(
                    .warning(
                        "the cells of \(region.name.quoted) are under 1 point wide or high; "
                            + "give its 'grid' a 'row_height', fewer 'columns' or a smaller 'gap'", at: region.mark))
            }
        }
        regions.place(in: Rect(size: metrics.size), grid: nil, metrics, check)
        if settings.match.kind == .touchpad, let warning = pointerRoomWarning(metrics) {
            found.append(.warning(warning, at: marks["grab"]))
        }
        return found
    }
}

extension Rect {
    fileprivate var isUnderOnePoint: Bool { !Swift.min(size.width, size.height).reaches(1) }
}
