import TouchCore
import TouchProtocol
import TouchValues

extension Command {
    static var hit: Command {
        Command(
            "hit", "Say what a touch at a point would reach", operands: ["X", "Y"],
            details:
                "X and Y are points on the surface. Lists the region that is hit and its ancestors, with their gestures.",
            options: [.config, .surface, .size, .enable, .disable, .json],
            examples: ["touchd hit 90 90 --config panel.yaml": "See who gets a touch"], run: testHit)
    }

    private static func testHit(_ arguments: Arguments) throws(CommandError) {
        guard let x = Double(decimal: arguments.operands[0]), let y = Double(decimal: arguments.operands[1]) else {
            throw .usage("X and Y must be numbers")
        }
        let layout = try arguments.layout(of: arguments.switching(arguments.configuration()))
        let (point, size) = (SurfacePoint(x: x, y: y), layout.metrics.size)
        guard Rect(size: size).contains(point) else {
            throw .failure(
                "\(x.brief),\(y.brief) is off the surface, which is \(size.width.brief) x \(size.height.brief)")
        }
        let hit = layout.hit(point)
        let isDead = hit?.region.spec.isDeadZone ?? false
        let reached = isDead ? [] : hit.map { Array($0.region.lineage) } ?? []
        if arguments.has("json") {
            let regions = reached.map { region -> JSON in
                [
                    "name": JSON(region.spec.name), "location": JSON(.zero + (point - region.frame.min)),
                    "gestures": JSON(region.spec.gestures.map(\.name)),
                ]
            }
            return try Console.write(json: [
                "region": JSON(hit?.region.spec.name), "dead_zone": .bool(isDead),
                "distance": hit.map { JSON(points: $0.miss ?? 0) } ?? .null, "regions": .array(regions),
            ])
        }
        let lines = reached.map { region in
            let (local, gestures) = (point - region.frame.min, region.spec.gestures.map(\.name.printable))
            return
                "  \(region.spec.name.printable) at \(local.x.brief),\(local.y.brief): \(gestures.isEmpty ? "no gestures" : gestures.joined(separator: ", "))\n"
        }
        try Console.write("A touch at \(x.brief),\(y.brief) would \(layout.explainHit(at: point))\n" + lines.joined())
    }
}
