import TouchConfig
import TouchCore
import TouchProtocol
import TouchValues

/// What clients are told of the state: in `hello`, and when they ask.
extension Engine {
    /// More outlines than this would make no picture.
    private static let outlineLimit = 2000

    /// The `surfaces` and `devices` of `hello`.
    package var summary: JSON {
        let described = surfaces.map { surface -> JSON in
            let stated = surface.spec.settings.geometry.statedSize
            let size = stated ?? pipelines.first { $0.surface === surface }?.layout.metrics.size
            return ["name": JSON(surface.name), "size": JSON(size), "idle": .bool(surface.isIdle)]
        }
        return ["surfaces": .array(described), "devices": .array(pipelines.map { JSON($0.summary) })]
    }

    /// The file's regions and the client's own. Frames are as the surface's first device has them, or else as stated.
    package func regionSummary(for owner: Owner) -> JSON {
        let described = surfaces.flatMap { surface in
            let live = pipelines.first { $0.surface === surface }?.layout
            let layout = live ?? Layout(surface.lists, metrics: surface.spec.assumedMetrics)
            let hasSize = live != nil || surface.spec.settings.geometry.statedSize != nil
            let switches = Dictionary(surface.lists.map { ($0.owner, $0.switches) }) { first, _ in first }
            return layout.regions.filter { $0.owner.isVisible(to: owner) }.map { region -> JSON in
                [
                    "name": JSON(region.spec.name), "surface": JSON(surface.name),
                    "parent": JSON(region.parent?.spec.name),
                    "enabled": .bool(switches[region.owner]?[region.spec.name] ?? region.spec.isEnabled),
                    "frame": hasSize ? JSON(region.frame.min) + JSON(region.frame.size) : .null,
                ]
            }
        }
        return .array(described)
    }

    /// The hit areas as each device has them, for a client that draws them.
    package func outlines(for owner: Owner) -> JSON {
        .array(
            pipelines.map { pipeline in
                let visible = pipeline.layout.regions.filter {
                    $0.isCandidate && $0.owner.isVisible(to: owner)
                }
                let regions = visible.prefix(Self.outlineLimit).map { region -> JSON in
                    [
                        "name": JSON(region.spec.name), "dead_zone": .bool(region.spec.isDeadZone),
                        "outline": .array(region.shape.outline.map { JSON($0) }),
                    ]
                }
                return JSON(pipeline.summary) + ["regions": .array(regions)]
            })
    }
}
