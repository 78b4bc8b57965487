import TouchValues

/// Warnings, and the `--explain` trace. Only the trace may hold the position of a touch.
package struct PipelineLog {
    let warn: (String) -> Void
    let explain: ((String) -> Void)?

    package init(warn: @escaping (String) -> Void = { _ in }, explain: ((String) -> Void)? = nil) {
        self.warn = warn
        self.explain = explain
    }

    func warnOfSetup(of id: String, _ device: DeviceDescription, _ projection: Projection, _ filters: FilterSettings) {
        if projection.isSizeGuessed {
            let size = projection.metrics.size
            warn(
                "\(id) does not say how large it is, so it is taken to be \(size.width.brief) x \(size.height.brief) points; "
                    + "set 'size: [width, height]' in the region file")
        }
        if let warning = projection.udevMatrixWarning { warn("\(id): \(warning)") }
        if filters.minPressure != nil && !device.has(.pressure) && !device.has(.slotPressure) {
            warn("\(id) measures no pressure, so 'min_pressure' has no effect on it")
        }
        if filters.palmSize != nil && !device.has(.touchMajor) {
            warn("\(id) measures no contact size, so 'palm_size' has no effect on it")
        }
    }

    func warnOfOverflow(on id: String) {
        warn("\(id): input came faster than it was read, and some was lost; the touches under way are cancelled")
    }

    func warnOfGhost(on id: String, _ projection: Projection) {
        let (x, y) = (projection.x, projection.y)
        warn(
            "\(id): a touch far outside its range (x \(x.min) to \(x.max), y \(y.min) to \(y.max)) is ignored; "
                + "if real touches are lost, set 'range: {x: [min, max], y: [min, max]}' in the region file")
    }

    func warnOfSharing(_ surface: String, between first: DevicePipeline, and second: DevicePipeline) {
        let isAlike = first.device.name == second.device.name
        let hints = [first, second].map { $0.device.matchSnippet(byPort: isAlike) }
        warn(
            "\(first.id) and \(second.id) are two touchscreens on surface \(surface.quoted); to give each its own regions, "
                + "write two 'surfaces', one with '\(hints[0])' and one with '\(hints[1])'")
    }
}
