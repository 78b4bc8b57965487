import Foundation
import TestSupport
import Testing
import TouchProtocol
import TouchValues

@testable import TouchConfig
@testable import TouchCore

struct RegionFileTests {
    func parse(_ text: String) throws(Diagnostics) -> Configuration { try RegionFile.parse(Array(text.utf8)).0 }

    func errors(in text: String) -> [String] {
        do { return try parse(text).layoutWarnings.map { $0.described(in: "f") } } catch {
            return error.all.map { $0.described(in: "f") }
        }
    }

    @Test(arguments: [
        "regions: [{name: é, hit_slop: 2mm, gestures: [{type: long_press, min_duration: 1500ms}]}]",
        "\u{feff}---\r\nRegions:\r\n\t\r\n\t# note\r\n- Name: é\r\n  hitSlop: '2 MM'\r\n  children:\r\n  Gestures:\r\n  - {Type: Long-Press, min-duration: 1.5 s}\r\n...\r\n",
        "\t{\"regions\"\n:[{\"name\":\"\\u00e9\",\"hit_slop\":\"2mm\",\"gestures\":[{\"type\":\"long_press\",\"min_duration\":\"0.025min\"}]}]}\n\t",
        "defaults: {long_press: &slow {min_duration: 1.5s}}\nregions: [{<<: {name: x, hit_slop: 2mm}, name: é, gestures: [{<<: *slow, type: longPress}]}]",
    ])
    func everySpellingMeansTheSame(text: String) throws {
        for encoding in [String.Encoding.utf8, .utf16] {
            // UTF-16 goes to libyaml as it is, which takes neither a tab for a blank nor all of JSON.
            let saved =
                encoding == .utf8 ? text : text.filter { $0 != "\t" && $0 != "\u{feff}" }.replacing("\n:", with: ":")
            let data = try #require(saved.data(using: encoding))
            let region = try RegionFile.parse(Array(data)).0.surfaces[0].regions[0]
            #expect((region.name, region.hitSlop) == ("é", .millimetres(2)))
            #expect(region.gestures.map { ($0.options as? LongPressOptions)?.minDuration.seconds } == [1.5])
        }
    }

    @Test func allErrorsAreReportedInOrderWithWhatToWrite() {
        let text = """
            size: [0, .nan]
            regions:
              - name: a
                frame: [0, 0, 10,5, 20]
                gestrues: [tap]
              - name: a
                shape: cirlce
                gestures: [{type: tap, count: 101, max_duration: 5, space: b}]
            """
        #expect(
            errors(in: text) == [
                "f:1:8: error: 'size' must be above 0, not '0'",
                "f:1:11: error: 'size' must be a number (in pt), not '.nan'",
                "f:4:12: error: 'frame' must be [x, y, width, height] (a decimal point is '.', never ','), not a list of 5",
                "f:5:5: error: a region has no key 'gestrues'; did you mean 'gestures'?",
                "f:6:11: error: the region name 'a' is already used on line 3; choose another",
                "f:7:12: error: 'shape' cannot be 'cirlce'; did you mean 'circle'?",
                "f:8:35: error: 'count' must be a whole number from 1 to 100, not '101'",
                "f:8:54: error: 'max_duration' must be a duration with its unit, such as 500ms, 0.5s or 2min, not '5'",
                "f:8:64: error: 'space' names no region of this surface: 'b'; did you mean 'a'?",
            ])
    }

    @Test(arguments: [
        ("", "empty"), ("regions:\n\t- name: a", "f:2:1: error: a tab"), ("size: [1, 1]\nSize: [2, 2]", "repeated"),
        ("version: 2\nnew: 1", "'version'"),
        ("regions: [{name: \"a\\eb\"}]", "U+001B"), ("regions: [{name: global}]", "coordinate space"),
        ("regions: [*x]", "no anchor"),
        ("regions: []\n---\nregions: []", "second document"), ("surfaces: []\nsize: [1, 1]", "beside"),
        ("rotate: 45", "90"), ("regions: [", "f:1:1: error: the file ends inside"),
        ("size:\u{a0}[1, 1]\nregions: []", "U+00A0"), ("```yaml\nregions: []", "Markdown"),
        ("// mine\n{\n \"regions\": []\n}", "'#'"),
        ("regions: [{name: a, gestures: [{type: drag, after: b}]}]", "no long_press"), ("size: [800, −480]", "U+2212"),
        ("regions: [{name: a, gestures: [{type: drag, axis: vertical, min_distance: 0}]}]", "above 0"),
        ("calibration: [1, 0, 0, 0, 1, 0, 0, 1, 1]", "end in 0, 0, 1"), ("calibration: 1,5 0 0 0 1 0", "decimal point"),
        ("regions: [{name:a}]", "space after the colon"),
        (#"{"regions": [{"name": "\ud83d\udc4d"},]}"#, "f:1:39: error: "),
    ])
    func anErrorNamesItsCause(text: String, cause: String) {
        #expect(errors(in: text).contains { $0.contains(cause) }, "\(errors(in: text))")
    }

    @Test func eachLimitIsNamed() {
        let bomb = (1...7).map { "a\($0): &a\($0) [" + String(repeating: "*a\($0 - 1),", count: 10) + "]\n" }.joined()
        let files = [
            "8 MiB": String(repeating: "#", count: (8 << 20) + 1), "1,000,000": "a0: &a0 x\n" + bomb,
            "20,000": "regions:\n" + (0...20_000).map { "- {name: r\($0)}\n" }.joined(),
            "32 levels": "regions: " + (0...32).map { "[{name: r\($0), children: " }.joined()
                + String(repeating: "}]", count: 33),
            "1,024": "regions: [{name: a, shape: {type: polygon, points: [" + String(repeating: "[0,0],", count: 1025)
                + "]}}]",
            "100 of lists": String(repeating: "[", count: 100_000),
        ]
        for (limit, text) in files { #expect(errors(in: text).map { $0.contains(limit) } == [true], "\(limit)") }
    }

    @Test(arguments: [
        ("{name: a, frame: [1000, 0, 9, 9], gestures: [tap]}", "off the surface"),
        (
            "{name: a, frame: [0, 0, 99, 9], gestures: [tap]}, {name: b, frame: [0, 0, 50, 9], gestures: [tap]}, {name: c, frame: [50, 0, 50, 9], dead_zone: true}",
            "covered"
        ),
        ("{name: a, gestures: [tap, {type: drag, min_distance: 0}]}", "'tap' can never win"),
        ("{name: a, gestures: [long_press, {type: long_press, name: slow, min_duration: 2s}]}", "'slow' can never win"),
        ("{name: a, gestures: [swipe, {type: swipe, name: l, direction: left}]}", "'l' can never win"),
        (
            "{name: a, gestures: [{type: swipe, direction: [left, up_left]}, {type: swipe, name: l, direction: left}]}",
            nil
        ),
        ("{name: a, gestures: [drag], children: [{name: b, gestures: [swipe]}]}", "'swipe' can never win"),
        (
            "{name: a, frame: [0, 0, 99, 99], gestures: [tap]}, {name: b, frame: [0, 0, 99, 99], shape: circle, gestures: [tap]}",
            nil
        ),
        (
            "{name: a, gestures: [tap, drag, swipe, {type: tap, count: 2}], children: [{name: b, gestures: [tap, drag]}]}",
            nil
        ),
    ])
    func checkWarnsOfSureMistakesOnly(regions: String, warning: String?) {
        let found = errors(in: "size: [1000, 600]\nregions: [\(regions)]")
        #expect(
            found.map { $0.contains(": warning: ") && $0.contains(warning ?? "") } == (warning == nil ? [] : [true]),
            "\(found)")
    }

    @Test(arguments: [
        ("regions: [{name: “stop”}]", "U+201C"), ("regions: [{name: \"stop\u{a0}\"}]", "no-break"),
        ("regions: [{name: a, gestures: [{type: tap, name: go\u{200b}}]}]", "zero-width"),
        ("device: {name: ‘Panel’}", "curly"), ("regions: [{name: a, frame: [0.1, 0.1, 0.3, 9]}]", "under 1 point"),
        ("size: [100, 100]\nregions: [{name: a, frame: [0, 0, 0.5%, 9]}]", "under 1 point"),
        ("physical_size: [25.4, 8.6]", "millimetres"), ("control:\n  # - kiosk\n", "only root"),
        ("control: []", "only root"),
        ("regions: [{name: a, passthrough: true}]", "without a grab"),
        ("device: {kind: touchpad}\ngrab: regions\nregions: [{name: a, gestures: [tap]}]", "no room"),
        (
            "device: {kind: touchpad}\ngrab: regions\nregions: [{name: a, frame: [0, 0, 80%, 100%], gestures: [tap]}]",
            nil
        ),
        ("physical_size: [20, 20]\nregions: [{name: 👨‍👩‍👧 größe, frame: [0, 0, 1, 1]}]", nil),
    ])
    func loadingWarnsOfNearMisses(text: String, cause: String?) throws {
        let warnings = try RegionFile.parse(Array(text.utf8)).warnings.map(\.message)
        #expect(warnings.map { $0.contains(cause ?? "") } == (cause == nil ? [] : [true]), "\(warnings)")
    }

    @Test func noNumberOfWarningsMakesAFileInvalid() throws {
        let text = "regions:\n" + (0..<1500).map { "- {name: “\($0)”}\n" }.joined()
        #expect(try RegionFile.parse(Array(text.utf8)).warnings.count == 1000)
    }

    @Test func aTouchpadThatAnySurfaceTakesIsWarnedOfWhenItComes() throws {
        var pad = Rig.panel
        pad.properties = [.pointer]
        let rig = try Rig("{name: all, gestures: [tap]}", settings: "grab: regions")
        _ = try rig.play([], on: pad)
        #expect(rig.warnings.map { $0.contains("no room") } == [true])
    }

    @Test func theCheckedInSchemaIsTheGeneratedOne() throws {
        let isCurrent = try text(of: "config/regions.schema.json") == RegionFile.schema
        #expect(isCurrent, "run 'touchd schema > config/regions.schema.json'")
    }

    @Test func theSchemaHasJustTheParsersKeysAndWords() throws {
        let schema = try JSONParser.parse(Array(RegionFile.schema.utf8))
        func keys(_ node: JSON?) -> Set<String> { Set(node?["properties"]?.entries?.map(\.key) ?? []) }
        func words(_ definition: String, _ key: String) -> Set<String> {
            Set(
                schema["definitions"]?[definition]?["properties"]?[key]?["anyOf"]?.items?.first?["enum"]?.items?
                    .compactMap(\.text) ?? [])
        }
        var expected: [String: Keys] = [
            "surface": SurfaceReader.keys + ["name", "regions"], "region": RegionReader.keys,
            "device": SurfaceReader.deviceKeys,
            "filter": SurfaceReader.filterKeys, "idle": SurfaceReader.idleKeys,
            "plain_shape": ShapeReader.keys(of: .rect),
            "rounded_rect": ShapeReader.keys(of: .roundedRect), "polygon": ShapeReader.keys(of: .polygon),
        ]
        for type in GestureType.allCases { expected[type.rawValue] = GestureReader.keys[type] }
        for (name, known) in expected { #expect(keys(schema["definitions"]?[name]) == Set(known.names), "\(name)") }
        #expect(keys(schema) == Set((RegionFile.fileKeys + SurfaceReader.keys).names + ["regions"]))
        #expect(words("region", "anchor") == Set(Anchor.allCases.map(\.rawValue)))
        #expect(words("surface", "grab") == Set(SurfaceSettings.Grab.allCases.map(\.rawValue)))
        #expect(words("tap", "priority") == Set(GestureSpec.Priority.allCases.map(\.rawValue)))
    }
}
