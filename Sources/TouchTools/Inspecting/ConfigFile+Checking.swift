import TouchConfig
import TouchCore
import TouchProtocol
import TouchValues

extension ConfigFile {
    /// `touchd check`: prints all that is wrong with the file, and fails if any of it is an error.
    package func check(asJSON: Bool) throws(CommandError) {
        var configuration: Configuration?
        var diagnostics: [Diagnostic]
        do {
            (configuration, diagnostics) = try load()
            diagnostics += configuration?.layoutWarnings.prefix(1000) ?? []
        } catch {
            diagnostics = error.all
        }
        if asJSON {
            let listed = diagnostics.map { item -> JSON in
                [
                    "severity": JSON(item.severity.rawValue), "line": JSON(item.mark.line),
                    "column": JSON(item.mark.column), "message": JSON(item.message),
                    "file": JSON(item.file ?? path),
                ]
            }
            try Console.write(json: [
                "file": JSON(path), "ok": .bool(configuration != nil), "diagnostics": .array(listed),
            ])
        } else {
            report(diagnostics, in: path)
        }
        guard let configuration else { throw .reported }
        guard !asJSON else { return }
        guard !isBuiltIn else {
            return try Console.write("There is no \(path), so the built-in region applies.\n")
        }
        var (regions, gestures) = (0, 0)
        for surface in configuration.surfaces {
            surface.regions.forEachRegion { (regions, gestures) = (regions + 1, gestures + $0.gestures.count) }
        }
        let counts = [
            configuration.surfaces.count.counting("surface"), regions.counting("region"), gestures.counting("gesture"),
        ]
        try Console.write("\(path.printable): ok: \(counts.joined(separator: ", "))\n")
    }
}
