import TouchConfig
import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

extension Command {
    static var check: Command {
        Command(
            "check", "Report every error in a region file", operands: ["[FILE]"],
            details: """
                Also warns of what is valid but surely a mistake, such as a region that is wholly covered. Only errors
                make it fail. FILE is /etc/touchd/regions.yaml unless given; '-' is standard input.
                """,
            options: [
                Option("config", "FILE", "The same as FILE"), .json,
                Option("daemon", nil, "Instead, fail unless the running daemon has its region file in force"), .socket,
            ],
            examples: [
                "touchd check panel.yaml && sudo cp panel.yaml /etc/touchd/regions.yaml":
                    "Install a file if it is sound"
            ],
            run: validate)
    }

    /// Only the daemon knows which file it reads. A whole `status` waits for a reload that is under way.
    private static func askDaemon(_ arguments: Arguments) throws(CommandError) {
        guard arguments.operands.isEmpty && !arguments.has("config") && !arguments.has("json") else {
            throw .usage("--daemon asks about the daemon's own file, so FILE and --json cannot go with it")
        }
        let status = try arguments.status(withRegions: true)
        if let problem = status.configError {
            throw .failure("the region file is not in force: \(problem)")
        }
        try Console.write("\(status.config?.printable ?? "the region file"): in force\n")
    }

    private static func validate(_ arguments: Arguments) throws(CommandError) {
        guard !arguments.has("daemon") else { return try askDaemon(arguments) }
        guard !arguments.has("socket") else { throw .usage("--socket needs --daemon") }
        let file = ConfigFile(path: arguments.operands.first ?? arguments["config"])
        var configuration: Configuration?
        var diagnostics: [Diagnostic]
        do {
            (configuration, diagnostics) = try file.load()
            diagnostics += configuration?.layoutWarnings.prefix(1000) ?? []
        } catch {
            diagnostics = error.all
        }
        if arguments.has("json") {
            let listed = diagnostics.map { item -> JSON in
                [
                    "severity": JSON(item.severity.rawValue), "line": JSON(item.mark.line),
                    "column": JSON(item.mark.column), "message": JSON(item.message),
                    "file": JSON(item.file ?? file.path),
                ]
            }
            try Console.write(json: [
                "file": JSON(file.path), "ok": .bool(configuration != nil), "diagnostics": .array(listed),
            ])
        } else {
            report(diagnostics, in: file.path)
        }
        guard let configuration else { throw .reported }
        guard !arguments.has("json") else { return }
        guard !file.isBuiltIn else {
            return try Console.write("There is no \(file.path), so the built-in region applies.\n")
        }
        var (regions, gestures) = (0, 0)
        for surface in configuration.surfaces {
            surface.regions.forEachRegion { (regions, gestures) = (regions + 1, gestures + $0.gestures.count) }
        }
        let counts = [
            configuration.surfaces.count.counting("surface"), regions.counting("region"), gestures.counting("gesture"),
        ]
        try Console.write("\(file.path.printable): ok: \(counts.joined(separator: ", "))\n")
    }
}
