import TestSupport
import Testing
import TouchCore
import TouchValues

struct GeometryTests {
    func projection(_ settings: String, _ device: DeviceDescription = Rig.panel) throws -> Projection {
        Projection(device, try Rig.configuration("", settings: settings).surfaces[0].settings.geometry)
    }

    @Test(
        arguments: [
            ("size: [600, 1000]\nrotate: 90", 399, 100), ("size: [1000, 600]\nrotate: 180", 899, 399),
            ("size: [600, 1000]\nrotate: 270", 200, 899),
            ("size: [600, 1000]\nswap_axes: true\ninvert_y: true", 200, 899),
            ("size: [600, 1000]\ninvert_x: true\nrotate: 90", 399, 899),
            ("size: [1000, 600]\nrange: {x: [50, 549]}", 100, 200),
            ("size: [1000, 600]\nrange: {x: [549, 50]}", 898, 200),
            ("size: [600, 1000]\nrange: {x: [999, 0]}\nswap_axes: true", 200, 899),
            ("size: [1000, 600]\nrange: {y: [599, 0]}\ninvert_y: true", 100, 200),
            ("size: [600, 1000]\ncalibration: [0, -1, 1, 1, 0, 0, 0, 0, 1]", 400, 100),
            ("size: [600, 1000]\ncalibration: 0 -1 1 1 0 0 0 0 1", 400, 100),
            ("size: [600, 1000]\ncalibration: 0.0, -1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0", 400, 100),
            ("size: [1000, 600]\ncalibration: [20, 0, 0, 0, 1, -0.5]", 999.99, 0),
        ] as [(String, Double, Double)])
    func settingsApplyInOrder(settings: String, x: Double, y: Double) throws {
        #expect(try projection(settings).point(DevicePoint(x: 100, y: 200)) == SurfacePoint(x: x, y: y))
    }

    @Test func udevsMatrixAppliesOnlyIfTheSurfaceSaysNothing() throws {
        var panel = Rig.panel
        panel.udev[DeviceDescription.calibrationProperty] = "0 -1 1 1 0 0"
        let raw = DevicePoint(x: 100, y: 150)
        #expect(try projection("size: [600, 1000]", panel).point(raw) == SurfacePoint(x: 450, y: 100))
        #expect(try projection("size: [1000, 600]\nrotate: 0", panel).point(raw) == SurfacePoint(x: 100, y: 150))
        #expect(try projection("", panel).physicalSize == Size(width: 120, height: 200))
    }

    @Test(
        arguments: [(Property.direct, 4095, 1280), (.direct, 799, 800), (.pointer, 4095, 640)]
            as [(Property, Int32, Double)])
    func anUnknownSizeKeepsTheRangesProportions(property: Property, max: Int32, width: Double) throws {
        var panel = device(axes: [], properties: [property])
        panel.axes = [.x: AxisInfo(max: max, resolution: 300), .y: AxisInfo(max: max / 2, resolution: 300)]
        #expect(
            try projection("", panel).metrics
                == SurfaceMetrics(size: Size(width: width, height: width / 2), physicalSize: nil))
    }

    @Test func aGhostIsWarnedOfOnceAndWithoutItsPosition() throws {
        let rig = try Rig("{name: pad, gestures: [touch]}")
        let log = try rig.play(frames(slot(0, id: 1, 4321, 77), slot(0, id: 2), slot(0, 1249), slot(0, id: -1)))
        #expect(log == ["20 pad touch began 999.99,77", "30 pad touch ended 999.99,77"])
        #expect(rig.warnings.count == 1 && rig.warnings[0].contains("'range") && !rig.warnings[0].contains("77"))
        #expect(rig.engine.counters.ghosts == 2)
    }

    @Test(arguments: [(Property.direct, 899), (.pointer, 100)] as [(Property, Double)])
    func udevsFirstSixNumbersApplyExceptOnATouchpad(property: Property, x: Double) throws {
        var panel = device(axes: slotAxes, properties: [property])
        panel.udev[DeviceDescription.calibrationProperty] = "-1 0 0.999 0 1 0 0 0 1"
        let projection = try projection("size: [1000, 600]", panel)
        #expect(projection.point(DevicePoint(x: 100, y: 0)).x == x && projection.udevMatrixWarning == nil)
    }

    @Test(arguments: ["rotate: 0", "range: {x: [999, 0]}"]) func overridingUdevsMatrixIsLogged(setting: String) throws {
        var panel = Rig.panel
        panel.udev[DeviceDescription.calibrationProperty] = "0 -1 1 1 0 0"
        let rig = try Rig("", settings: setting)
        _ = try rig.play([], on: panel)
        #expect(
            rig.warnings.map { $0.contains("MATRIX ('0 -1 1 1 0 0') is not used, since the region file") } == [true])
    }
}
