import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchDaemon
import TouchProtocol
import TouchValues

@testable import TouchTools
@testable import touchd

struct CalibrationTests {
    let targets = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9), (0.5, 0.5)].map { UnitPoint(x: $0, y: $1) }

    /// Where the printed lines, pasted into a region file, put a raw position.
    func place(_ raw: DevicePoint, by calibration: Calibration) throws -> SurfacePoint {
        let lines =
            calibration.settings().map { "\($0.key): \($0.value)\n" }.joined()
            + "size: [\(calibration.size.width), \(calibration.size.height)]"
        return Projection(Rig.panel, try Rig.configuration("", settings: lines).surfaces[0].settings.geometry).point(
            raw)
    }

    @Test(arguments: 0..<16) func everyWayOfMountingAPanelIsFound(bits: Int) throws {
        func raw(_ target: UnitPoint) -> DevicePoint {
            let (u, v) = (bits & 1 == 0 ? target.x : 1 - target.x, bits & 2 == 0 ? target.y : 1 - target.y)
            let gain = bits & 8 == 0 ? 1.0 : 4
            return DevicePoint(
                x: Int32(gain * (60 + 900 * (bits & 4 == 0 ? u : v))),
                y: Int32(gain * (20 + 550 * (bits & 4 == 0 ? v : u))))
        }
        let calibration = try Calibration(
            fitting: targets.map { .init(raw: raw($0), target: $0) }, of: Rig.panel, size: Size(width: 800, height: 480)
        )
        #expect(
            try (place(raw(UnitPoint(x: 0.25, y: 0.75)), by: calibration) - SurfacePoint(x: 200, y: 360)).length < 2)
    }

    @Test(
        arguments: [
            [(100, 60), (900, 60), (500, 300), (100, 540), (500, 300)],
            [(9, 9), (99, 99), (199, 199), (299, 299), (399, 399)],
        ] as [[(Int32, Int32)]])
    func aBadRunIsRejected(touches: [(Int32, Int32)]) {
        let samples = zip(touches, targets).map { Calibration.Sample(raw: DevicePoint(x: $0.0, y: $0.1), target: $1) }
        #expect(throws: CalibrationError.self) { try Calibration(fitting: samples, of: Rig.panel, size: nil) }
    }

    @Test(
        arguments: [("", 150, 60), (" 1", 60, 649), (" 2", 649, 419), (" 3", 419, 150)] as [(String, Double, Double)])
    func aPointercalGivesTslibsPixels(rotation: String, x: Double, y: Double) throws {
        let pointercal = try Pointercal("0 98304 -9830400 32768 0 655360 65536 800 480\(rotation)\n", size: nil)
        let calibration = try pointercal.calibration(of: Rig.panel)
        #expect(try (place(DevicePoint(x: 100, y: 200), by: calibration) - SurfacePoint(x: x, y: y)).length < 0.1)
        #expect(pointercal.scaleWarning(for: Rig.panel) == nil)
    }

    @Test(arguments: [
        ("0 0 0 0 0 0 65536", "one spot"), ("5 5 0 5 5 0 65536", "one line"), ("1 0 0 0 1 0 0", "seventh"),
        ("65536 0 0 0 65536 0 1", "squeeze"),
    ])
    func aDegeneratePointercalIsBlamedAndNotTheUser(constants: String, cause: String) {
        let error = thrown(CalibrationError.self) {
            try Pointercal(constants + " 800 480", size: nil).calibration(of: Rig.panel)
        }
        #expect(error?.description.contains(cause) == true && error?.description.contains("target") == false)
    }

    @Test func aPointercalThatScalesFarBeyondTheScreenIsWarnedOf() throws {
        let warning = try Pointercal("655360 0 0 0 65536 0 65536 800 480", size: nil).scaleWarning(for: Rig.panel)
        #expect(warning?.contains("x 0 to 9990") == true)
    }
}

struct BindingTests {
    func firings(_ binding: String, _ events: String...) throws -> [Int] {
        var binding = try BindingsFile.parse(Array("bindings: [{run: x, \(binding)}]".utf8), keys: KeyNames([])).0[0]
        return try events.map { binding.firings(for: try JSONParser.parse(Array("{\($0)}".utf8))) }
    }

    @Test func thePhaseOfAGestureDefaultsToEnded() throws {
        let events = (#""region":"a1","phase":"began""#, #""region":"a1","phase":"ended""#, #""type":"idle""#)
        #expect(try firings("when: {region: a*}", events.0, events.1, events.2) == [0, 1, 0])
        #expect(try firings("when: {phase: Began}", events.0, events.1, events.2) == [1, 0, 0])
        #expect(try firings("when: {type: [idle, wake]}", events.0, events.1, events.2) == [0, 0, 1])
    }

    @Test func stepsCountInOneDirectionFromWhereTheFingerTurned() throws {
        func at(_ y: Int) -> String { #""region":"v","id":1,"phase":"changed","translation":{"x":0,"y":\#(y)}"# }
        #expect(
            try firings("when: {region: v}, step: {y: -20}", at(-19), at(-65), at(-59), at(-61), at(50), at(30)) == [
                0, 3, 0, 0, 0, 1,
            ])
    }

    @Test(arguments: [
        ("when: {type: tap, phase: began}", 1), ("when: {type: tap}, step: {x: 5}", 1),
        ("when: {type: swipe}, step: {x: 5}", 0),
    ])
    func aBindingThatCanNeverRunGetsAWarning(binding: String, count: Int) throws {
        #expect(
            try BindingsFile.parse(Array("bindings: [{run: x, \(binding)}]".utf8), keys: KeyNames([])).warnings.count
                == count)
    }

    @Test(arguments: ["", "[]", "''", "[a, ' ']", "#admin"]) func anEmptyConditionIsAnError(value: String) {
        let file = Array("bindings:\n- run: x\n  when:\n    type: press\n    region: \(value)\n".utf8)
        #expect {
            try BindingsFile.parse(file, keys: KeyNames([]))
        } throws: {
            ($0 as? Diagnostics)?.firstError.described(in: "f").hasPrefix("f:5:5: error: 'region' is empty") == true
        }
    }

    @Test(arguments: ["curl -H Authorization: Bearer s3cr3t", #""curl s3cr3t \0""#])
    func anErrorInACommandDoesNotRepeatItsArguments(command: String) {
        #expect {
            try BindingsFile.parse(
                Array("bindings:\n- when: {type: tap}\n  run: \(command)\n".utf8), keys: KeyNames([]))
        } throws: {
            ($0 as? Diagnostics)?.all.allSatisfy { !$0.message.contains("s3cr3t") } == true
        }
    }

    @Test func anEmptyBindingsFileIsToldItsOwnKey() {
        #expect {
            try BindingsFile.parse([], keys: KeyNames([]))
        } throws: {
            ($0 as? Diagnostics)?.firstError.message.hasSuffix("'bindings: []'") == true
        }
    }

    @Test(arguments: [
        ("alt+Left", "[[56, 105]]"), ("[KEY_F5, ctrl + SHIFT + t]", "[[63], [29, 42, 20]]"), ("Page_Up", "[[104]]"),
        ("alt+lfet", "did you mean 'left'"), ("ctrl++", "there is no key ''"), ("BTN_LEFT", "there is no key"),
        ("key_power", "refused"), ("alt+SysRq", "refused"), ("sleep", "refused"), ("[]", "1 to 64 chords"),
    ])
    func keysHaveTheKernelsNames(key: String, result: String) {
        let file = Array("bindings: [{when: {type: tap}, key: \(key)}]".utf8)
        let found = Result { "\(try BindingsFile.parse(file, keys: .kernel).0[0].chords)" }
        #expect(((try? found.get()) ?? "\(found)".replacing("\\'", with: "'")).contains(result), "\(found)")
    }

    @Test func aCooldownCountsFromTheLastFiring() throws {
        let file = Array("bindings: [{when: {type: wake}, run: x, cooldown: 2s}]".utf8)
        var binding = try BindingsFile.parse(file, keys: .kernel).0[0]
        let counts = try [1, 2.9, 3, 4].map {
            binding.firings(for: try JSONParser.parse(Array(#"{"type":"wake","time":\#($0)}"#.utf8)))
        }
        #expect(counts == [1, 0, 1, 0])
    }

    @Test func errorsHaveLinesAndAdvice() {
        let error = thrown(Diagnostics.self) {
            try BindingsFile.parse(Array("bindings:\n- when: {regoin: a, type: tapp}\n".utf8), keys: KeyNames([]))
        }
        #expect(
            error?.all.map { $0.described(in: "f") } == [
                "f:2:3: error: this binding has no 'run', 'key', 'click' or 'backlight'; write what it is to do",
                "f:2:10: error: 'when' has no key 'regoin'; did you mean 'region'?",
                "f:2:27: error: 'type' cannot be 'tapp'; did you mean 'tap'?",
            ])
    }
}

struct PictureTests {
    @Test func namesStayTextInAPicture() throws {
        let regions = try Rig.configuration(#"{name: "</text><script>&", gestures: [tap]}"#).surfaces[0].regions
        let svg = SVG(
            Layout(
                [RegionList(regions)],
                metrics: SurfaceMetrics(size: Size(width: 800, height: 480), physicalSize: nil))
        )
        .text()
        #expect(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains("<script"))
    }

    @Test func namesStayTextInATerminal() throws {
        let event = try JSONParser.parse(
            Array(
                #"{"type":"device_added","device":"event1","kind":"touchpad","name":"\u001b[2J","surface":"main","time":1.5}"#
                    .utf8))
        #expect(
            EventLine.describe(event, inColor: false)
                == #"    1.500  device_added  event1 (touchpad '\u{1b}[2J') on main"#)
    }

    @Test func wideCharactersKeepALinesWidth() {
        var canvas = Canvas(columns: 6, rows: 1)
        canvas.write("버튼버튼", column: 1, row: 0)
        canvas.write("x", column: 2, row: 0)
        #expect(canvas.lines(inColor: false) == ["  x튼 "])
    }
}
