import TouchCore
import TouchValues

extension Configuration {
    /// What is valid, but surely not meant.
    package var layoutWarnings: [Diagnostic] {
        var found = surfaces.flatMap { $0.settingWarnings + $0.placementWarnings }
        for (index, surface) in surfaces.enumerated() {
            let match = surface.settings.match
            let takesAll = DeviceMatch(kind: match.kind)
            let earlier = surfaces.prefix(min(index, 100)).first {
                [match, takesAll, DeviceMatch()].contains($0.settings.match)
            }
            guard let earlier else { continue }
            found.append(
                .warning(
                    "surface \(earlier.name.quoted) takes the touch devices that \(surface.name.quoted) is meant for; "
                        + "give it a narrower 'device', or put it last", at: surface.marks["name"]))
        }
        return found.sorted { $0.mark < $1.mark }
    }
}

extension SurfaceSpec {
    /// The sizes that the surface might have. Without `size` and `physical_size`, they depend on the device.
    var possibleMetrics: [SurfaceMetrics] {
        guard let size = settings.geometry.statedSize else {
            let extremes = [Size(width: 320, height: 240), Size(width: 8000, height: 8000)]
            return [assumedMetrics] + extremes.map { SurfaceMetrics(size: $0, physicalSize: nil) }
        }
        let densities: [Double] = settings.geometry.physicalSize == nil ? [2, 12] : []
        return [assumedMetrics] + densities.map { SurfaceMetrics(size: size, physicalSize: size * (1 / $0)) }
    }

    fileprivate var settingWarnings: [Diagnostic] {
        var found: [Diagnostic] = []
        if settings.idleAfter != .forever && settings.swallowsWake && settings.grab == .none {
            found.append(
                .warning(
                    "'idle' swallows the waking touch for touchd's clients only; to keep it from other programs too, "
                        + "add 'grab: all' or 'grab: regions'", at: marks["idle"]))
        }
        regions.forEachRegion { region in
            if region.scrolls && region.children.isEmpty && region.content == nil && region.grid == nil {
                found.append(
                    .warning(
                        "region \(region.name.quoted) has nothing to scroll; give it 'children', a 'grid' for a client's rows, or its scroll a 'content'",
                        at: region.mark))
            }
            if region.isDeadZone && !region.gestures.isEmpty && region.children.isEmpty {
                found.append(
                    .warning(
                        "the gestures of \(region.name.quoted) can never win in a dead zone; remove them or 'dead_zone'",
                        at: region.mark))
            }
        }
        return found
    }

    /// Only those that hold at every size that the surface might have.
    fileprivate var placementWarnings: [Diagnostic] {
        var found: [Diagnostic]?
        for metrics in possibleMetrics where found?.isEmpty != true {
            let layout = Layout([RegionList(regions)], metrics: metrics)
            let here = layout.coveredStops + layout.unreachableRegions + layout.unwinnableGestures + layout.uselessSlop
            let marks = Set(here.map(\.mark))
            found = found?.filter { marks.contains($0.mark) } ?? here
        }
        return found ?? []
    }
}

extension Diagnostic {
    static func warning(_ message: String, at mark: Mark?) -> Diagnostic {
        Diagnostic(message, at: mark ?? .start, severity: .warning)
    }
}
