import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchValues

@testable import TouchTools
@testable import touchd

struct SavedCalibrationTests {
    static let surfaces = [
        "", "rotate: 90", "invert_y: true\nrotate: 180", "range: {x: [900, 100]}\nswap_axes: true",
        "calibration: [0, 1.1, -0.05, -0.9, 0, 0.95]",
    ]

    func projection(saved: String, surface: String, on device: DeviceDescription = Rig.panel) throws -> Projection {
        let geometry = try Rig.configuration("", settings: "size: [800, 480]\n" + surface).surfaces[0].settings.geometry
        let file = try CalibrationFile.parse(Array("device: {name: '*'}\n\(saved)".utf8), from: "f")
        return Projection(device, geometry, saved: file.geometry)
    }

    func lines(of calibration: Calibration) -> String {
        calibration.settings(mayRotate: false).map { "\($0.key): \($0.value)\n" }.joined()
    }

    @Test func itComesBeforeTheSurfacesKeysAndInPlaceOfUdevsMatrix() throws {
        var device = Rig.panel
        device.udev[DeviceDescription.calibrationProperty] = "-1 0 1 0 -1 1"
        let raw = DevicePoint(x: 249, y: 149)
        #expect(
            try projection(saved: "invert_x: true", surface: "", on: device).point(raw)
                == SurfacePoint(x: 600, y: 119.2))
        #expect(
            try projection(saved: "invert_x: true", surface: "rotate: 90").point(raw) == SurfacePoint(x: 600, y: 360))
    }

    @Test(arguments: surfaces, 0..<8)
    func whatIsSavedMakesTapsRightUnderTheSurfacesKeys(surface: String, bits: Int) throws {
        func raw(_ x: Double, _ y: Double) -> DevicePoint {
            let (u, v) = (bits & 1 == 0 ? x : 1 - x, bits & 2 == 0 ? y : 1 - y)
            return DevicePoint(
                x: Int32((60 + 900 * (bits & 4 == 0 ? u : v)).whole),
                y: Int32((20 + 500 * (bits & 4 == 0 ? v : u)).whole))
        }
        let places: [(Double, Double)] = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)]
        let samples = places.map { Calibration.Sample(raw: raw($0, $1), target: UnitPoint(x: $0, y: $1)) }
        let geometry = try Rig.configuration("", settings: surface).surfaces[0].settings.geometry
        let saved = try Calibration(fitting: samples, of: Rig.panel, size: nil).preceding(geometry, on: Rig.panel)
        let found = try projection(saved: lines(of: saved), surface: surface).point(raw(0.25, 0.75))
        #expect((found - SurfacePoint(x: 200, y: 360)).length < 0.05)
    }

    /// The panel is 4096 units each way, and the touch is at 1000, 3000.
    @Test(
        arguments: [
            (#"Option "Calibration" "0 4000 4000 0""#, 200, 120),
            ("Option \"Calibration\" \"4000 0 500 2500\"\r\nOption\t\"SwapAxes\"  \"1\" # \"turned\"", 200, 120),
            (
                "option \"invert_x\"\nOption \"NoInvertY\"\n#Option \"SwapAxes\" \"1\"\nOption \"Calibration\" \"0 4000 0 4000\"",
                600, 360
            ),
            (
                "Driver \"evdev\"\nOption \"Calibration\" \"0 4000 0 4000\"\nOption \"TransformationMatrix\" \"0 -1 1 1 0 0 0 0 1\"",
                200,
                120
            ),
            (
                "Option \"Calibration\" \"0 2000 0 4000\"\nEndSection\nSection \"InputClass\"\nMatchProduct \"Pen\"\nOption \"InvertY\" \"1\"",
                400, 360
            ),
        ] as [(String, Double, Double)])
    func anXorgFileGivesXsPixels(options: String, x: Double, y: Double) throws {
        let panel = DeviceDescription.panel(named: "ADS7846 Touchscreen", width: 4096, height: 4096)
        let text = "Section \"InputClass\"\n MatchProduct \"eGalax|ADS7846\"\n\(options)\nEndSection\n"
        let calibration = try XorgCalibration(text, for: panel).calibration(of: panel, size: nil)
        let raw = DevicePoint(x: 1000, y: 3000)
        let found = try projection(saved: lines(of: calibration), surface: "", on: panel).point(raw)
        #expect((found - SurfacePoint(x: x, y: y)).length < 0.05)
        let unit = try calibration.libinputMatrix(for: panel).apply(to: UnitPoint(x: 1000 / 4096, y: 3000 / 4096))
        #expect(abs(unit.x * 800 - x) + abs(unit.y * 480 - y) < 0.05)
    }

    // Swift 6.0.3 crashes on an interpolated string inside @Test.
    static let badXorgFiles = [
        ("Section \"Device\"", "no Option"), ("Option “Calibration” “1 2 3 4”", "line 1: an Option's name"),
        ("\nOption \"Calibration\" \"1,2,3,4\"", "line 2: Calibration must be 4"),
        ("Option \"SwapAxes\" 0", "straight quotes"),
        ("Option \"Calibration\" \"5 5 0 9\"", "one line"), ("Option \"InvertX\" \"maybe\"", "neither"),
        ("Option \"MinX\" \"61000\"\nOption \"InvertX\" \"0\"", "line 1: X's drivers ignore"),
        ("Option \"SwapAxes\" \"1\"\n\(turn)", "add Driver"),
        ("Driver \"libinput\"\nOption \"SwapAxes\" \"1\"", "line 2: X's driver libinput ignores"),
        ("Driver \"tslib\"\n\(turn)", "and not 'tslib'"), ("MatchIsTablet \"on\"\n\(turn)", "does not meet line 1"),
        ("MatchProduct \"Test\"\nMatchProduct \"eGalax\"\nMatchIsPointer \"on\"\n\(turn)", "line 2 and 3"),
        ("\(turn)\nSection \"InputClass\"\nMatchTag \"x\"\n\(turn)", "line 3: touchd cannot tell"),
    ]

    @Test(arguments: badXorgFiles)
    func aBadXorgFileIsNamedSo(text: String, cause: String) {
        #expect {
            try XorgCalibration(text, for: Rig.panel).calibration(of: Rig.panel, size: nil)
        } throws: {
            Glob("*\(cause)*").matches("\($0)")
        }
    }

    static let turn = #"Option "TransformationMatrix" "0 -1 1 1 0 0 0 0 1""#

    @Test(arguments: [
        ("Driver \"libinput\"\nOption \"Calibration\" \"900 20 25 550\"\nOption \"SwapAxes\" \"1\"", 1),
        ("Driver \"evdev\"\nOption \"CalibrationMatrix\" \"-1 0 1 0 1 0 0 0 1\"", 1), ("Option \"SwapXY\" \"1\"", 1),
        ("MatchVendor \"Acme\"", 1), ("MatchIsTouchscreen \"on\"\nMatchDevicePath \"/dev/input/event*\"", 0),
        ("Section \"InputClass\"\nMatchIsTablet \"on\"\nOption \"InvertX\" \"1\"", 0),
        ("Section \"InputClass\"\nMatchUSBID \"0eef:*\"\nOption \"InvertX\" \"1\"", 0),
        ("Section \"InputClass\"\nNoMatchProduct \"Test\"\nOption \"InvertX\" \"1\"", 0),
        ("Section \"Device\"\nDriver \"fbturbo\"", 0),
    ])
    func whatXWouldIgnoreChangesNothing(rest: String, warningCount: Int) throws {
        let xorg = try XorgCalibration(Self.turn + "\n" + rest, for: Rig.panel)
        let plain = try XorgCalibration(Self.turn, for: Rig.panel)
        #expect(
            try lines(of: xorg.calibration(of: Rig.panel, size: nil))
                == lines(of: plain.calibration(of: Rig.panel, size: nil)))
        #expect(xorg.warnings.count == warningCount)
    }

    @Test func aNameCannotLeaveItsUdevRule() {
        let rule = DeviceDescription.panel(named: "a\", RUN+=\"x*", width: 9, height: 9).udevRule(
            .identity, byPort: false)
        #expect(rule.hasSuffix(#"ATTRS{name}=="a?, RUN+=?x?", ENV{LIBINPUT_CALIBRATION_MATRIX}="1 0 0 0 1 0""#))
    }
}
