import TouchValues

/// A region, placed on one device's surface.
package struct Region {
    package let spec: RegionSpec
    package let owner: Owner
    package let parent: Int?
    package let depth: Int
    package let frame: Rect
    package let shape: Shape
    package let slop: Double
    /// False if it or any ancestor is switched off.
    package let isEnabled: Bool

    /// Whether a contact can land on it.
    package var isCandidate: Bool { isEnabled && spec.takesContacts }
}
