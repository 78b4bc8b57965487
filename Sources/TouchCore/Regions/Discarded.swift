/// Regions that a layout no longer has. Freeing thousands would make input wait, so that is done a few at a time.
struct Discarded {
    var indexes: [RegionIndex] = []
    var regions: [Region] = []

    var isEmpty: Bool { indexes.isEmpty && regions.isEmpty }

    mutating func freeSome() {
        guard indexes.isEmpty else { return indexes = [] }
        if regions.count > 2000 { regions.removeLast(2000) } else { regions = [] }
    }
}

extension Engine {
    /// Whether `freeSomeDiscarded()` has work to do. What is left at a layout's next change is freed then.
    package var hasDiscarded: Bool { allPipelines.contains { !$0.layout.discarded.isEmpty } }

    package func freeSomeDiscarded() {
        allPipelines.first { !$0.layout.discarded.isEmpty }?.layout.discarded.freeSome()
    }
}
