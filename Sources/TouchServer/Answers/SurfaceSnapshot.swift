import TouchCore
import TouchProtocol
import TouchValues

/// Regions of one surface at one moment. Answers are made from it, for many regions on another thread.
package struct SurfaceSnapshot: Sendable {
    let name: String
    /// Nil while the surface has no size.
    let metrics: SurfaceMetrics?
    let landings: LandingCounts
    let regions: [RegionSnapshot]

    /// What `status` says of the regions.
    package var summaries: [Status.Region] {
        regions.map { region in
            var summary = Status.Region(region, isPlaced: metrics != nil)
            summary.surface = name
            let count = region.isInFile ? landings[summary.name] : nil
            summary.hits = count?.hits
            summary.nearMisses = count?.nearMisses
            return summary
        }
    }

    var layout: SurfaceLayout {
        var layout = SurfaceLayout()
        layout.surface = name
        layout.size = metrics?.size
        layout.pointsPerMillimetre = metrics?.pointsPerMillimetre
        layout.regions = regions.map { SurfaceLayout.Region($0, metrics) }
        return layout
    }
}
