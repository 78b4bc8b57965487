import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchRecordings
import TouchValues

/// Which devices a surface listens to.
struct DeviceChoiceTests {
    func device(_ property: String) -> DeviceDescription {
        var device = Rig.panel
        device.udev = [property: "1"]
        if property == "ID_INPUT_TOUCHPAD" { device.name = "Keyboard's pad" }
        return device
    }

    var mouse: DeviceDescription {
        var device = device("ID_INPUT_MOUSE")
        device.properties = []
        device.codes = [.key: [Key.left.code]]
        device.axes = device.axes.filter { $0.key == .x || $0.key == .y }
        return device
    }

    func at(_ milliseconds: Int32) -> Instant { .zero + .milliseconds(milliseconds) }

    @Test func aSurfaceThatHasHadATouchscreenTakesNoTouchpad() throws {
        let (engine, pad) = (try Rig("").engine, device("ID_INPUT_TOUCHPAD"))
        #expect(engine.attach(pad, as: "pad", origin: .found, at: .zero) != nil)
        let screen = try #require(
            engine.attach(device("ID_INPUT_TOUCHSCREEN"), as: "screen", origin: .found, at: .zero))
        #expect(engine.pipelines.map(\.id) == ["screen"])
        engine.detach(screen, at: .zero)
        engine.reload(try RegionFile.parse(Array("surfaces: [{name: renamed}]".utf8)).0, at: .zero)
        #expect(engine.attach(pad, as: "pad", origin: .found, at: .zero) == nil)
        let withPad = "surfaces: [{name: renamed}, {name: pad, device: {kind: touchpad}}]"
        engine.reload(try RegionFile.parse(Array(withPad.utf8)).0, at: .zero)
        #expect(engine.attach(pad, as: "pad", origin: .found, at: .zero)?.surface.name == "pad")
    }

    @Test func aScreenThatComesBackAsATouchpadKeepsItsSurface() throws {
        let (engine, screen) = (try Rig("").engine, device("ID_INPUT_TOUCHSCREEN"))
        var misnamed = device("ID_INPUT_TOUCHPAD")
        misnamed.name = screen.name
        let attached = try #require(engine.attach(screen, as: "screen", origin: .found, at: .zero))
        #expect(engine.attach(misnamed, as: "pad", origin: .found, at: .zero) == nil)
        engine.detach(attached, at: .zero)
        #expect(engine.attach(misnamed, as: "pad", origin: .found, at: .zero) != nil)
        _ = engine.attach(screen, as: "screen", origin: .found, at: .zero)
        #expect(engine.pipelines.map(\.id) == ["screen"])
    }

    func taps(onNodes order: [String], port: String? = nil) throws -> [String] {
        let rig = try Rig("{name: a, gestures: [tap]}", settings: "size: [1000, 600]\ndevice: {name: Test*}")
        var second = mouse
        second.udev["ID_PATH"] = port
        let nodes = [
            "screen": rig.engine.attach(device("ID_INPUT_TOUCHSCREEN"), as: "screen", origin: .found, at: .zero),
            "mouse": rig.engine.attach(second, as: "mouse", origin: .found, at: .zero),
        ]
        let click = [
            InputEvent(.x, 9), InputEvent(.y, 9), InputEvent(.left, isDown: true), InputEvent(.report),
            InputEvent(.left, isDown: false), InputEvent(.report),
        ]
        for start in [at(0), at(500), at(5000)] {
            for name in order {
                let events = name == "mouse" ? click : Step.tap(9, 9).events
                nodes[name]??.feed(
                    events.map { InputEvent(time: start, type: $0.type, code: $0.code, value: $0.value) })
            }
        }
        return rig.log.entries.map(\.label.device)
    }

    @Test func aTouchThatAPanelAlsoReportsAsAMouseIsOneContact() throws {
        #expect(try taps(onNodes: ["screen", "mouse"]) == ["screen", "screen", "screen"])
        #expect(try taps(onNodes: ["mouse", "screen"]) == ["mouse", "screen", "screen"])
    }

    @Test func aMouseNodeWorksIfItAloneSpeaksOrIsAnotherPanels() throws {
        #expect(try taps(onNodes: ["mouse"]) == ["mouse", "mouse", "mouse"])
        #expect(try taps(onNodes: ["screen", "mouse"], port: "usb-0:2:1.0").count == 6)
    }
}
