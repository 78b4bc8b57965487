/// One spec, left in the array of its siblings, since copying each of thousands would make input wait.
struct SpecReference: Sendable {
    let siblings: [RegionSpec]
    let place: Int

    var spec: RegionSpec { siblings[place] }
    /// A reference to the same spec that does not keep its siblings in memory.
    var detached: SpecReference { SpecReference(siblings: [spec], place: 0) }
}
