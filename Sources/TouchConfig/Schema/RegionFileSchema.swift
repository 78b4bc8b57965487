import TouchCore
import TouchProtocol
import TouchValues

extension RegionFile {
    /// The JSON Schema for editors, with one definition on each line. `config/regions.schema.json` is a copy of it.
    package static var schema: String {
        let file = Schema.map(
            [
                Key("$schema", .text, "For editors."), Key("version", .numbers(1), "Optional."),
                Key("control", .text.list(), "Users who, beside root, may send set_ requests and borrow a device."),
                Key("surfaces", .named("surface").list(), "Instead of one surface's keys."),
            ] + surfaceKeys)
        let head: JSON = [
            "$schema": "http://json-schema.org/draft-07/schema#", "title": "touchd region file",
            "description":
                "The usual spelling of every key. touchd itself also takes other letter case and quoted numbers.",
        ]
        let gestures = GestureType.allCases.map { (key: $0.rawValue, value: $0.schema(asDefaults: false)) }
        let lines = (Array(values) + Array(maps) + gestures).map { "\(JSON($0.key).encoded):\($0.value.json.encoded)" }
        return "\((head + file.json).encoded.dropLast()),\n\"definitions\":{\n\(lines.joined(separator: ",\n"))\n}}\n"
    }

    private typealias Key = Schema.Key

    private static var values: KeyValuePairs<String, Schema> {
        [
            "length": .anyOf([.notNegative, .quantity(unit: "(pt|mm)?")]),
            "position": .anyOf([.number, .quantity(unit: "(pt|mm|%)?", isSigned: true)]),
            "extent": .anyOf([.positive, .quantity(unit: "(pt|mm|%)?")]),
            "duration": .anyOf([.numbers(0), .quantity(unit: "(ms|s|min|h)")]),
            "point": .tuple(.named("position"), .named("position")), "size": .tuple(.positive, .positive),
            "id": Schema(json: ["type": ["integer", "string"], "pattern": "^(0x)?[0-9a-fA-F]{1,4}$"]),
        ]
    }

    private static var surfaceKeys: [Key] {
        [
            Key("device", .named("device"), "Which devices it takes."),
            Key("size", .named("size"), "[width, height] in points."),
            Key("physical_size", .named("size"), "[width, height] in millimetres."),
            Key("range", .named("range"), "For a device that declares false ones."),
            Key("swap_axes", .flag, "Exchange x and y."), Key("invert_x", .flag, "Mirror left and right."),
            Key("invert_y", .flag, "Mirror top and bottom."), Key("rotate", .numbers(0, 90, 180, 270), "Clockwise."),
            Key(
                "calibration", .anyOf([.number.list(count: 6...6), .number.list(count: 9...9), .text]),
                "libinput's six numbers, or X's nine."),
            Key("filter", .named("filter"), "For a device that lies."),
            Key("idle", .named("idle"), "Sends idle and wake."),
            Key("grab", .words(SurfaceSettings.Grab.self), "What other programs get."),
            Key("twin", .named("twin"), "The device through which the desktop gets touches."),
            Key("defaults", .named("defaults"), "Gesture options by type."),
            Key("regions", .named("region").list(), "Later ones lie on top."),
        ]
    }

    private static var maps: KeyValuePairs<String, Schema> {
        let (duration, units) = (Schema.named("duration").orNone, Schema.integer(Int(Int32.min)...Int(Int32.max)))
        let (types, plainShapes) = (
            GestureType.allCases.map(\.rawValue), Schema.words(["rect", "circle", "ellipse", "capsule"])
        )
        let name = Schema(json: Schema.text.json + ["not": Schema.words(["local", "global"]).json])
        let gap = Schema.anyOf([.notNegative, .named("extent")])
        let transform = [
            Key("scale", .anyOf([.positive, .tuple(.positive, .positive)]), "About the frame's centre."),
            Key("offset", .named("point"), "Moves the hit area, not the coordinates."),
        ]
        func shape(_ type: String, _ key: Key) -> Schema {
            .map([Key("type", .words([type]), "The type of shape.", isRequired: true), key] + transform)
        }
        return [
            "surface": .map([Key("name", .text, "Unique in the file.", isRequired: true)] + surfaceKeys),
            "device": .map([
                Key("name", .text, "A glob."), Key("kind", .words(DeviceKind.self), "The kind of device."),
                Key("path", .text, "A glob for udev's ID_PATH, a node or a link."),
                Key("vendor", .named("id"), "Hexadecimal."), Key("product", .named("id"), "Hexadecimal."),
            ]),
            "range": .map(
                ["x", "y"].map { Key($0, .tuple(units, units), "[min, max], or [max, min] to mirror the axis.") }),
            "filter": .map([
                Key("min_contact", duration, "A contact lands only after this long."),
                Key("debounce", duration, "A lift counts this much later."),
                Key("min_pressure", .integer(0...Int(Int32.max)).orNone, "Device units."),
                Key("palm_size", .integer(1...Int(Int32.max)).orNone, "Device units."),
                Key("trim", .tuple(.integer(0...100), .integer(0...100)), "Samples to drop: [first, last]."),
                Key("smoothing", .words(FilterSettings.Smoothing.self), "Removes spikes and jitter."),
                Key("stuck_after", duration, "Cancels a contact that is still for this long. Default: 30s."),
                Key("pen_priority", .flag, "While a pen is in range of the surface, fingers are palms."),
            ]),
            "twin": .map([
                Key("coordinates", .words(TwinSettings.Coordinates.self), "Whose positions it carries. Default: raw."),
                Key("max_fingers", .integer(1...ContactSet.capacity).orNone, "Further contacts are never passed on."),
                Key("pinch", .flag, "With false, fingers on the twin keep their distances. Default: true."),
                Key("gather", .named("duration"), "How long to wait for more fingers. Default: 80ms."),
            ]),
            "idle": .map([
                Key("after", duration, "With no contact down."),
                Key("dim", duration, "Sends dim first, after this long with no contact down."),
                Key("swallow", .flag, "The waking touch presses nothing. Default: true."),
            ]),
            "defaults": .map(
                GestureType.allCases.map { Key($0.rawValue, $0.schema(asDefaults: true), "For every \($0.rawValue).") }),
            "region": .map([
                Key("name", name, "Unique in the file.", isRequired: true),
                Key(
                    "frame", .tuple(.named("position"), .named("position"), .named("extent"), .named("extent")),
                    "[x, y, width, height] in the parent. Default: all of it."),
                Key("anchor", .words(Anchor.self), "Where it sits in its parent."),
                Key(
                    "shape", .anyOf([plainShapes] + ["plain_shape", "rounded_rect", "polygon"].map(Schema.named)),
                    "The hit area."),
                Key("hit_slop", .named("length"), "How far outside a near miss counts."),
                Key("enabled", .flag, "false takes it and its children out."),
                Key("dead_zone", .flag, "Ignore contacts that land here."),
                Key(
                    "passthrough", .anyOf([.flag, .words(["unclaimed"])]),
                    "The desktop gets all its contacts too, or those that no gesture wins."),
                Key("while_locked", .flag, "It and its descendants work while the surface is locked."),
                Key(
                    "critical", .flag,
                    "A stop button: it lies above all others, and works whatever the surface's state."),
                Key("modal", .flag, "A dialog: while it is enabled, only it and its descendants take landings."),
                Key("data", Schema(json: [:]), "Any value of up to 4 KiB, which clients get with the layout."),
                Key("clip", .flag, "Its children can be hit only within its shape."),
                Key("grid", .named("grid"), "Cells for the children that have no frame."),
                Key("gestures", .anyOf([.words(types)] + types.map(Schema.named)).list(), "Words or maps."),
                Key("children", .named("region").list(), "They lie above it."),
            ]),
            "grid": .map([
                Key("columns", .integer(1...RegionSpec.limit), "They share the width. Default: 1."),
                Key("gap", .anyOf([gap, .tuple(gap, gap)]), "Between cells: one length, or [x, y]. Default: 0."),
                Key(
                    "padding", .anyOf([.named("position"), .named("position").list(count: 4...4)]),
                    "Around the cells: one length, or [top, right, bottom, left]."),
                Key("row_height", .named("extent"), "Default: the rows share the height."),
                Key("widths", .anyOf([.named("extent"), .words(["auto"])]).list(), "One for each column."),
                Key("heights", .anyOf([.named("extent"), .words(["auto"])]).list(), "One for each row."),
            ]),
            "repeat": .map([
                Key("after", .named("duration"), "From the landing to the first repeat. Default: 400ms."),
                Key("every", .named("duration"), "10ms or more. Default: 100ms."),
            ]),
            "plain_shape": .map([Key("type", plainShapes, "Default: rect.")] + transform),
            "rounded_rect": shape(
                "rounded_rect",
                Key("radius", .anyOf([.notNegative, .named("extent")]), "Of the corners.", isRequired: true)),
            "polygon": shape(
                "polygon",
                Key("points", .named("point").list(count: 3...1024), "Filled by the even-odd rule.", isRequired: true)),
        ]
    }
}
