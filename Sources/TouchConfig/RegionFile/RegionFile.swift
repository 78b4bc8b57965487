import TouchCore
import TouchProtocol
import TouchValues

/// Reads region files, and the regions that clients declare.
package enum RegionFile {
    package static let defaultPath = "/etc/touchd/regions.yaml"

    static let fileKeys: Keys = ["version", "surfaces", "control", "$schema"]

    /// The warnings are only those about the text; `Configuration.layoutWarnings` has the others.
    package static func parse(_ bytes: [UInt8], from path: String = "-") throws(Diagnostics) -> (
        Configuration, warnings: [Diagnostic]
    ) {
        try Document.read(bytes, from: path, ifEmpty: "to have nothing in force, write 'regions: []'", configuration)
    }

    /// Reads a region file that a program has made.
    package static func parse(_ root: JSON) throws(Diagnostics) -> Configuration {
        try Document.read(root, as: "the file", configuration)
    }

    /// A client's regions take the surface's defaults, and may report in the spaces of its regions.
    package static func parse(regions node: JSON, for surface: SurfaceSpec) throws(Diagnostics) -> [RegionSpec] {
        try Document.read(node, as: "regions") { value in
            RegionReader().regions(from: value, defaults: surface.defaults, beside: surface.regions)
        }
    }

    private static func configuration(from root: Value) -> Configuration {
        var configuration = Configuration()
        // A later version's keys would only bury this message.
        if let version = root.peek("version"), version.node.text.flatMap({ Double(decimal: $0.trimmed) }) != 1 {
            return version.refuse("1, the only one that this touchd reads") ?? configuration
        }
        guard let fields = root.fields(["regions"] + fileKeys + SurfaceReader.keys, of: "the file") else {
            return configuration
        }
        if let entry = fields.entries.first(where: { $0.key == "control" }) {
            let users = fields["control"]?.list().compactMap { item in item.text().map { ($0, item.mark) } } ?? []
            configuration.control = users
            if users.isEmpty {
                root.document.report(
                    "'control' is empty, so only root and the daemon's own user have control; list the users, such as "
                        + "[root], or remove the key", at: entry.mark, severity: .warning)
            }
        }

        let regions = RegionReader()
        guard let surfaces = fields["surfaces"] else {
            configuration.surfaces = [SurfaceReader.surface(named: "main", from: fields, regions)]
            return configuration
        }
        for entry in fields.entries where !fileKeys.names.contains(entry.key) && !entry.value.isNull {
            root.document.report(
                "'\(entry.key)' cannot stand beside 'surfaces'; move it into one of them", at: entry.mark)
        }
        var names = UniqueNames(of: "surface")
        let keys = ["name", "regions"] + SurfaceReader.keys
        for item in surfaces.list() {
            guard let fields = item.fields(keys, of: "a surface") else { continue }
            configuration.surfaces.append(SurfaceReader.surface(named: names.read(from: fields), from: fields, regions))
        }
        return configuration
    }
}

extension Configuration {
    /// What is in force when there is no file.
    package static var builtIn: Configuration {
        var screen = RegionSpec(name: "screen")
        screen.gestures = [GestureType.tap, .longPress, .drag, .swipe, .pinch, .rotate].map { type in
            var gesture = GestureSpec(type)
            if type == .pinch || type == .rotate { gesture.priority = .simultaneous }
            return gesture
        }
        return Configuration(surfaces: [SurfaceSpec(regions: [screen])])
    }
}
