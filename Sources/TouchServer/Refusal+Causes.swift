import TouchConfig
import TouchCore
import TouchProtocol
import TouchValues

/// Calls the engine, and turns its error into the protocol's.
func refusing<Result>(_ work: () throws(ChangeError) -> Result) throws(Refusal) -> Result {
    do { return try work() } catch {
        let code: Refusal.Code =
            switch error.cause {
            case .contradiction: .badRequest
            case .invalidRegions: .invalidRegions
            case .unknownRegion: .unknownRegion
            case .unknownSurface: .unknownSurface
            case .limit: .limit
            }
        throw Refusal(code, error.message)
    }
}

extension SurfaceSpec {
    /// Reads the regions of a `set_regions`. A program made that line, so an error names the region beside the column.
    func regions(in node: JSON) throws(Refusal) -> [RegionSpec] {
        do { return try RegionFile.parse(regions: node, for: self) } catch {
            let messages = error.all.filter { $0.severity == .error }.prefix(20).map { error in
                let region = node.nameOfRegion(at: error.mark).map { "region \($0.quoted): " } ?? ""
                return "column \(error.mark.column): \(region)\(error.message)"
            }
            var refusal = Refusal(.invalidRegions, messages.joined(separator: "\n"))
            refusal.regions = Set(
                error.all.filter { $0.severity == .error }.compactMap { node.nameOfRegion(at: $0.mark) }
            ).sorted()
            throw refusal
        }
    }
}

extension JSON {
    /// The name of the innermost region in this list that holds a place in the text.
    fileprivate func nameOfRegion(at place: Mark) -> String? {
        guard let items, let region = items.prefix(items.partitionPoint { $0.mark > place }).last else { return nil }
        let entry = region.entries?.last { $0.mark <= place }
        return (entry?.key == "children" ? entry?.value.nameOfRegion(at: place) : nil) ?? region["name"]?.text
    }
}
