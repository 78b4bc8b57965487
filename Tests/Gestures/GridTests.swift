import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

struct GridTests {
    func layout(_ regions: String) throws -> Layout {
        Layout(
            [RegionList(try Rig.configuration(regions).surfaces[0].regions)],
            metrics: SurfaceMetrics(size: Size(width: 1000, height: 600), physicalSize: nil))
    }

    @Test(arguments: [
        ("{}", ["0 0 210 40", "0 40 210 40", "5 5 9 9", "0 80 210 40"]),
        ("{columns: 2, gap: [10, 20]}", ["0 0 100 50", "110 0 100 50", "5 5 9 9", "0 70 100 50"]),
        ("{columns: 2, gap: 10, row_height: 100%}", ["0 0 100 120", "110 0 100 120", "5 5 9 9", "0 130 100 120"]),
        ("{widths: [50, auto, 10%], gap: 10}", ["0 0 50 120", "60 0 119 120", "5 5 9 9", "189 0 21 120"]),
        ("{columns: 2, padding: 10}", ["10 10 95 50", "105 10 95 50", "5 5 9 9", "10 60 95 50"]),
        ("{padding: [0, 10%, 30, 9]}", ["9 0 180 30", "9 30 180 30", "5 5 9 9", "9 60 180 30"]),
        ("{heights: [auto, 30], row_height: 20}", ["0 0 210 70", "0 70 210 30", "5 5 9 9", "0 100 210 20"]),
    ])
    func childrenWithNoFrameFillTheCells(grid: String, frames: [String]) throws {
        let children = "{name: a}, {name: b, enabled: false}, {name: c, frame: [5, 5, 9, 9]}, {name: d}"
        let regions = try layout("{name: g, frame: [0, 0, 210, 120], grid: \(grid), children: [\(children)]}").regions
        let found = regions.dropFirst().map(\.frame).map { frame in
            [frame.min.x, frame.min.y, frame.size.width, frame.size.height].map(\.brief).joined(separator: " ")
        }
        #expect(found == frames)
    }

    @Test(arguments: [(50.0, 20.0, "key"), (50, 45, "key"), (3, 3, "page"), (120, 20, "page")])
    func aClipFollowsTheShapeAndCutsOffSlop(x: Double, y: Double, name: String) throws {
        let key = "{name: inner, children: [{name: key, frame: [0, 0, 400, 40], hit_slop: 20, gestures: [press]}]}"
        let box = "{name: box, frame: [0, 0, 100, 100], shape: circle, clip: true, children: [\(key)]}"
        let hit = try layout("{name: page, gestures: [tap], children: [\(box)]}").hit(SurfacePoint(x: x, y: y))
        #expect(hit?.region.spec.name == name)
    }

    @Test func aGapInAClientsGridReachesNothingBeneathButASpacerDoes() throws {
        let rig = try Rig("{name: screen, gestures: [tap]}")
        let pad = """
            {name: pad, frame: [0, 0, 320, 600], grid: {columns: 3, gap: 10, row_height: 100}, children: [
              {name: round, shape: circle, gestures: [tap]}, {name: near, hit_slop: 4, gestures: [tap]}, {name: spacer}]}
            """
        let regions = try Rig.configuration(pad).surfaces[0].regions
        try rig.engine.setRegions(regions, on: rig.engine.surfaces[0], by: .client(1), at: .zero)
        let places: [(Int32, Int32)] = [(102, 50), (2, 2), (108, 50), (250, 50), (50, 300)]
        #expect(
            try rig.play(places.flatMap { Step.tap($0, $1, thenWait: 50) }.events) == [
                "250 near tap ended -2,50", "350 screen tap ended 250,50", "450 screen tap ended 50,300",
            ])
    }
}
