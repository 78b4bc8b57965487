import TestSupport
import Testing
import TouchCore
import TouchValues

struct HitTestingTests {
    func layout(_ regions: String) throws -> Layout {
        let metrics = SurfaceMetrics(size: Size(width: 1000, height: 600), physicalSize: Size(width: 200, height: 120))
        return Layout([RegionList(try Rig.configuration(regions).surfaces[0].regions)], metrics: metrics)
    }

    func hits(_ regions: String, _ points: (Double, Double)...) throws -> [String?] {
        let layout = try layout(regions)
        return points.map { layout.hit(SurfacePoint(x: $0, y: $1))?.region.spec.name }
    }

    @Test(
        arguments: [
            ("rect", (0, 0), (200, 50)), ("circle", (51, 50), (49, 50)), ("ellipse", (1, 50), (20, 15)),
            ("capsule", (50, 1), (10, 10)),
            ("{type: rounded_rect, radius: 2mm}", (4, 4), (2, 2)),
            ("{type: circle, scale: [2, 0.5], offset: [10%, 0]}", (215, 50), (120, 20)),
            ("{type: polygon, points: [[0, 0], [100%, 100%], [100%, 0], [0, 100%]]}", (10, 50), (100, 10)),
        ] as [(String, (Double, Double), (Double, Double))])
    func aShapeHoldsOnePointAndNotTheOther(shape: String, inside: (Double, Double), outside: (Double, Double)) throws {
        #expect(
            try hits("{name: a, frame: [0, 0, 200, 100], shape: \(shape), gestures: [tap]}", inside, outside) == [
                "a", nil,
            ])
    }

    @Test func theNearestMissWinsAndBeatsOnlyItsAncestors() throws {
        let regions = """
            {name: page, gestures: [tap], children: [
              {name: exact, frame: [100, 200, 100, 100], gestures: [tap]},
              {name: left, frame: [100, 100, 100, 100], hit_slop: 20, gestures: [tap]},
              {name: right, frame: [210, 100, 100, 100], hit_slop: 20, gestures: [tap]}]}
            """
        #expect(
            try hits(regions, (204, 150), (205, 150), (150, 205), (80, 150), (79, 150)) == [
                "left", "right", "exact", "left", "page",
            ])
    }

    @Test func anchorsMoveInwardFromTheirEdge() throws {
        let frames = try ["bottom_right", "center", "top"].map {
            try layout("{name: a, frame: [10, 20, 10%, 4mm], anchor: \($0)}").regions[0].frame.min
        }
        #expect(frames == [SurfacePoint(x: 890, y: 560), SurfacePoint(x: 460, y: 310), SurfacePoint(x: 460, y: 20)])
    }

    @Test(arguments: 0..<20) func theIndexAgreesWithLookingAtEveryRegion(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let regions = (0..<60).map { index in
            let frame = [
                random.number(0...900), random.number(0...500), random.number(1...300), random.number(1...300),
            ]
            return
                "{name: r\(index), frame: \(frame), shape: \(random.pick("rect", "ellipse", "capsule")), hit_slop: \(random.pick(0, 30)), gestures: [tap]}"
        }
        let layout = try layout(regions.joined(separator: ","))
        for _ in 0..<100 {
            let point = SurfacePoint(x: Double(random.number(0...999)) + 0.25, y: Double(random.number(0...599)) + 0.5)
            let distances = layout.regions.map { $0.shape.distance(to: point) }
            let expected = distances.indices.reversed().filter { distances[$0] <= layout.regions[$0].slop }.min {
                distances[$0] < distances[$1]
            }
            #expect(layout.hit(point).flatMap { layout.regions.firstIndex(of: $0.region) } == expected)
        }
    }

    @Test func theDistanceFromAnEllipseIsTheShortest() {
        let ellipse = Shape.box(Rect(size: Size(width: 400, height: 100)), cornerRadii: Size(width: 200, height: 50))
        // 10 points along the normal at (360, 80), whose direction is (1, 3).
        let point = SurfacePoint(x: 360, y: 80) + Vector(x: 1, y: 3) * (10 / 10.0.squareRoot())
        #expect(abs(ellipse.distance(to: point) - 10) < 1e-6)
    }
}
