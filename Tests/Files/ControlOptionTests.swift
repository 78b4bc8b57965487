import TestSupport
import Testing
import TouchConfig
import TouchValues

/// What `touchd check` says of controls, grids and clips.
struct ControlOptionTests {
    func findings(_ region: String) -> [String] {
        do {
            let (file, warnings) = try RegionFile.parse(
                Array("size: [1000, 600]\nregions: [{name: a, \(region)}]".utf8))
            return (warnings + file.layoutWarnings).map(\.message)
        } catch {
            return error.all.map(\.message)
        }
    }

    @Test(arguments: [
        ("gestures: [{type: slider, step: 0}]", "'step' must be above 0"),
        ("gestures: [{type: dial, step: -5}]", "'step' must be above 0"),
        ("gestures: [{type: slider, range: [3, 3]}]", "'range' is empty"),
        ("gestures: [{type: slider, range: []}]", "'range' must be [first, last]"),
        ("gestures: [{type: press, repeat: {every: 9ms}}]", "'repeat: every' must be 10ms or more"),
        ("gestures: [{type: press, repeat: 100ms}]", "{after: 400ms, every: 100ms}"),
        ("gestures: [{type: press, fingers: 2}]", "no key 'fingers'"),
        ("gestures: [{type: scroll, min_distance: 0}]", "'axis: any'"),
        ("grid: {columns: 0}", "'columns' must be a whole number from 1"),
        ("grid: {columns: 3, gap: 600}, children: [{name: b}]", "the cells of 'a' are under 1 point"),
        ("gestures: [scroll]", "nothing to scroll"),
        ("gestures: [slider], children: [{name: b, gestures: [press]}]", "'press' can never win"),
        ("gestures: [{type: drag, min_distance: 0}, slider]", "'slider' can never win"),
        ("gestures: [{type: drag, axis: vertical}, {type: scroll, content: [9, 900]}]", "'scroll' can never win"),
        ("gestures: [press, {type: tap, count: 2}]", "'tap' can never win"),
        ("gestures: [{type: press, repeat: yes}, long_press]", "'long_press' can never win"),
        (
            "frame: [0, 0, 9, 9], clip: true, children: [{name: b, frame: [9, 0, 9, 9], gestures: [tap]}]",
            "wholly clipped"
        ),
    ])
    func aMistakeIsNamed(region: String, cause: String) {
        #expect(findings(region).map { $0.contains(cause) } == [true], "\(findings(region))")
    }

    @Test(arguments: [
        "gestures: [tap, dial]", "gestures: [press, long_press]",
        "gestures: [{type: drag, min_distance: 0}], children: [{name: b, gestures: [slider]}]",
        "gestures: [{type: press, priority: high}], children: [{name: b, frame: [0, 0, 9, 9], gestures: [press]}]",
        "gestures: [scroll], grid: {row_height: 700}, children: [{name: b, gestures: [press]}, {name: c, gestures: [press]}]",
    ])
    func aSoundPanelGetsNoWarning(region: String) { #expect(findings(region) == []) }
}
