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

    /// For each surface, the file's regions and then the client's own.
    package func snapshots(for owner: Owner, at time: Instant) -> [SurfaceSnapshot] {
        surfaces.map { surface in
            snapshot(of: surface, at: time) { layout in
                let regions = layout.regions
                return regions.filter { $0.owner == .file } + regions.filter { $0.owner == owner && owner != .file }
            }
        }
    }

    func snapshot(of surface: Surface, at time: Instant, regions: (Layout) -> [Region]) -> SurfaceSnapshot {
        withLayout(of: surface, at: time) { layout, hasSize in
            SurfaceSnapshot(
                name: surface.name, metrics: hasSize ? layout.metrics : nil, landings: surface.landings,
                regions: regions(layout).map(RegionSnapshot.init))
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
