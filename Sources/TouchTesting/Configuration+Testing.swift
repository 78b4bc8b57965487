import TouchConfig
import TouchCore
import TouchValues

extension Configuration {
    /// Reads a region file for a test. Scripts are in points, so the surface loses what corrects a real panel.
    static func forTesting(_ text: String, surface name: String?) throws(TestScreenError) -> (
        Configuration, surface: String, size: Size
    ) {
        var configuration: Configuration
        do { configuration = try RegionFile.parse(Array(text.utf8)).0 } catch {
            throw TestScreenError(error.all.map { $0.described(in: "the region file") }.joined(separator: "\n"))
        }
        let names = configuration.surfaces.map(\.name)
        guard let index = names.firstIndex(where: { $0 == name ?? $0 }) else {
            throw TestScreenError(Spelling.unknown("surface", name ?? "main", among: names))
        }
        let surface = configuration.surfaces[index]
        var geometry = GeometrySettings()
        (geometry.size, geometry.physicalSize) = (surface.assumedMetrics.size, surface.settings.geometry.physicalSize)
        if geometry.physicalSize == nil {
            geometry.physicalSize = surface.assumedMetrics.size * (1 / SurfaceMetrics.standardPointsPerMillimetre)
        }
        configuration.surfaces[index].settings.geometry = geometry
        return (configuration, surface.name, surface.assumedMetrics.size)
    }
}
