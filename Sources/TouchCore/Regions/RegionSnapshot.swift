import TouchValues

/// A placed region at one moment. It is small and quickly taken, and a reply is written from it on another thread.
package struct RegionSnapshot: Sendable {
    private let reference: SpecReference
    package let parent: String?
    /// Its frame before any ancestor's offset.
    package let homeFrame: Rect
    package let offset: Vector?
    package let value: Double?
    package let isSwitchedOn: Bool
    package let isInFile: Bool

    package init(_ region: Region) {
        reference = region.reference
        parent = region.parent?.spec.name
        homeFrame = region.homeFrame
        offset = region.scroll?.offset
        value = region.value?.current
        isSwitchedOn = region.isSwitchedOn
        isInFile = region.owner == .file
    }

    package var spec: RegionSpec { reference.spec }

    package func homeShape(_ metrics: SurfaceMetrics) -> Shape { spec.shape.shape(in: homeFrame, metrics) }
}
