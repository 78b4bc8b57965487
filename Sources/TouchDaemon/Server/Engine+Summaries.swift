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
            return summary
        }
        return hello
    }

    /// The file's regions and the client's own. Frames are as the surface's first device has them, or else as stated.
    func regionSummaries(for owner: Owner) -> [Status.Region] {
        var summaries: [Status.Region] = []
        for surface in surfaces {
            let isStated = surface.spec.settings.geometry.statedSize != nil
            let metrics = metrics(of: surface) ?? (isStated ? surface.spec.assumedMetrics : nil)
            func add(_ specs: [RegionSpec], of list: RegionList, under parent: String?, in outer: Rect?) {
                for spec in specs {
                    let frame = metrics.map { spec.place(in: outer ?? Rect(size: $0.size), $0) }
                    var summary = Status.Region()
                    (summary.name, summary.surface, summary.parent) = (spec.name, surface.name, parent)
                    summary.isEnabled = list.isSwitchedOn(spec)
                    summary.frame = frame.map { Status.Frame(origin: $0.min, size: $0.size) }
                    summaries.append(summary)
                    add(spec.children, of: list, under: spec.name, in: frame)
                }
            }
            for list in surface.lists where list.owner.isVisible(to: owner) {
                add(list.specs, of: list, under: nil, in: nil)
            }
        }
        return summaries
    }

    func inspection(for owner: Owner) -> Inspection {
        var inspection = Inspection()
        inspection.layouts = pipelines.map { pipeline in
            let visible = pipeline.layout.regions.lazy.filter { $0.isCandidate && $0.owner.isVisible(to: owner) }
            var layout = Inspection.Layout()
            layout.device = pipeline.summary
            layout.areas = visible.prefix(Self.outlineLimit).map { region in
                var area = Inspection.Area()
                (area.name, area.isDeadZone, area.outline) = (
                    region.spec.name, region.spec.isDeadZone, region.shape.outline
                )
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
