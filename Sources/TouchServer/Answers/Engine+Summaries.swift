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
            summary.size = metrics(of: surface)?.size
            (summary.name, summary.isIdle) = (surface.name, surface.isIdle)
            (summary.isDim, summary.isLocked) = (surface.activity == .dim, surface.isLocked)
            return summary
        }
        return hello
    }

    /// The file's regions, and then the client's own.
    package func regionSummaries(for owner: Owner, at time: Instant) -> [Status.Region] {
        var summaries: [Status.Region] = []
        summaries.reserveCapacity(
            surfaces.flatMap(\.lists).reduce(0) { $0 + ($1.owner.isVisible(to: owner) ? $1.count : 0) })
        for surface in surfaces {
            withLayout(of: surface, at: time) { layout, hasSize in
                let regions = layout.regions
                for region in regions where region.owner == .file {
                    var summary = Status.Region(region, isPlaced: hasSize)
                    let count = surface.landings[region.spec.name]
                    (summary.surface, summary.hits, summary.nearMisses) = (surface.name, count.hits, count.nearMisses)
                    summaries.append(summary)
                }
                for region in regions where region.owner == owner && owner != .file {
                    var summary = Status.Region(region, isPlaced: hasSize)
                    summary.surface = surface.name
                    summaries.append(summary)
                }
            }
        }
        return summaries
    }

    func layout(of surface: Surface, for owner: Owner, at time: Instant) -> SurfaceLayout {
        withLayout(of: surface, at: time) { layout, hasSize in
            var answer = SurfaceLayout()
            answer.surface = surface.name
            answer.size = hasSize ? layout.metrics.size : nil
            answer.pointsPerMillimetre = hasSize ? layout.metrics.pointsPerMillimetre : nil
            answer.regions = layout.drawingOrder(for: owner).map {
                SurfaceLayout.Region($0, hasSize ? layout.metrics : nil)
            }
            return answer
        }
    }

    /// Each device's hit areas. A surface with no device has those of its injected touches.
    func inspection(for owner: Owner, at time: Instant) -> Inspection {
        var inspection = Inspection()
        let spare = surfaces.filter { surface in !pipelines.contains { $0.surface === surface } }
        inspection.layouts = (pipelines + spare.compactMap { pipeline(of: $0, at: time) }).map { pipeline in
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
}
