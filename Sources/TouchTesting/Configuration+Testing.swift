import TouchConfig
import TouchCore
import TouchValues

extension Configuration {
    /// Reads a region file for a test, and finds the place of a surface in it. That gets a size if it has none.
    static func forTesting(_ text: String, surface name: String?) throws(TestScreenError) -> (
        Configuration, surface: Int
    ) {
        var configuration: Configuration
        do { configuration = try RegionFile.parse(Array(text.utf8)).0 } catch {
            throw TestScreenError(error.all.map { $0.described(in: "the region file") }.joined(separator: "\n"))
        }
        let names = configuration.surfaces.map(\.name)
        guard let index = names.firstIndex(where: { $0 == name ?? $0 }) else {
            throw TestScreenError(Spelling.unknown("surface", name ?? "main", among: names))
        }
        configuration.surfaces[index].settings.geometry.size = configuration.surfaces[index].assumedMetrics.size
        return (configuration, index)
    }
}
