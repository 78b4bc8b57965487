extension Array {
    /// The first index whose element meets the condition, in an array where all that do come last. `endIndex` if none does.
    @inlinable package func partitionPoint(where isInSecondPart: (Element) -> Bool) -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low &+ high) >> 1
            if isInSecondPart(self[middle]) { high = middle } else { low = middle &+ 1 }
        }
        return low
    }
}
