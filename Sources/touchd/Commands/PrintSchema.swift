import TouchConfig
import TouchTools

extension Command {
    static var schema: Command {
        Command(
            "schema", "Print the region file's JSON Schema",
            details: "With it, an editor completes and checks the keys. The package installs it in /usr/share/touchd.",
            options: [], examples: ["touchd schema > regions.schema.json": "Keep it beside a region file"]
        ) { _ throws(CommandError) in try Console.write(RegionFile.schema) }
    }
}
