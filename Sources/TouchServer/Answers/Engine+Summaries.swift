import TouchCore
import TouchProtocol
import TouchValues

/// What clients are told of the engine's state: in `hello`, and when they ask.
extension Engine {
    /// More outlines than this would make no picture.
    private static let outlineLimit = 2000

    var hello: Hello {
        var hello = Hello()
        hello.devices = pipelines.map(\.summary)
        hello.surfaces = surfaces.map { surface in
            var summary = SurfaceSummary()
            summary.size = surface.spec.settings.geometry.statedSize ?? metrics(of: surface)?.size
            (summary.name, summary.isIdle) = (surface.name, surface.isIdle)
            (summary.isDim, summary.isLocked) = (surface.activity == .dim, surface.isLocked)
            return summary
        }
        return hello
    }

    /// The file's regions and the client's own. Frames are as the surface's first device has them, or else as stated.
    package func regionSummaries(for owner: Owner) -> [Status.Region] {
        var summaries: [Status.Region] = []
        for surface in surfaces {
            let isStated = surface.spec.settings.geometry.statedSize != nil
            let metrics = metrics(of: surface) ?? (isStated ? surface.spec.assumedMetrics : nil)
            let placing = metrics ?? surface.spec.assumedMetrics
            func add(_ specs: [RegionSpec], of list: RegionList, under parent: RegionSpec?, in outer: Rect) {
                specs.place(in: outer, grid: parent?.grid, placing) { spec, frame in
                    var summary = Status.Region()
                    (summary.name, summary.surface, summary.parent) = (spec.name, surface.name, parent?.name)
                    summary.isEnabled = list.isSwitchedOn(spec)
                    summary.frame = metrics == nil ? nil : Status.Frame(origin: frame.min, size: frame.size)
                    summary.offset = list.scrolls[spec.name].map { .zero + $0.offset }
                    if let control = list.values[spec.name] {
                        summary.value = control.current
                        summary.range = [control.spec.range.first, control.spec.range.last]
                        summary.step = control.spec.step
                        let controls = spec.gestures.filter { $0.options.control != nil }
                        if controls.count > 1 { summary.control = controls[0].name }
                    }
                    summary.gestures = spec.gestures.map { Status.Gesture(name: $0.name, type: $0.type.rawValue) }
                    summaries.append(summary)
                    add(spec.children, of: list, under: spec, in: frame)
                }
            }
            for list in surface.lists where list.owner.isVisible(to: owner) {
                add(list.specs, of: list, under: nil, in: Rect(size: placing.size))
            }
        }
        return summaries
    }

    func inspection(for owner: Owner) -> Inspection {
        var inspection = Inspection()
        inspection.layouts = pipelines.map { pipeline in
            let visible = pipeline.layout.regions.lazy.filter {
                $0.isCandidate && $0.owner.isVisible(to: owner) && $0.visibleBounds != nil
            }
            var layout = Inspection.Layout()
            layout.device = pipeline.summary
            layout.areas = visible.prefix(Self.outlineLimit).map { region in
                var area = Inspection.Area()
                (area.name, area.isDeadZone) = (region.spec.name, region.spec.isDeadZone)
                area.outline = region.shape.outline.map((region.visibleBounds ?? region.frame).nearestPoint)
                return area
            }
            return layout
        }
        return inspection
    }

    private func metrics(of surface: Surface) -> SurfaceMetrics? {
        pipelines.first { $0.surface === surface }?.layout.metrics
    }
}
