import TouchConfig
import TouchCore
import TouchProtocol
import TouchValues

extension SVG {
    /// The regions of a running daemon's file, as they are switched, scrolled and set now.
    package static func text(of daemon: RemoteDaemon, surface: String?, showingDisabled: Bool) throws(CommandError)
        -> String
    {
        let answer = SurfaceLayout(json: try daemon.ask(.layout(surface: surface)).fields) ?? SurfaceLayout()
        guard let size = answer.size else {
            throw .failure("surface \(answer.surface.quoted) has neither a device nor a 'size'")
        }
        let children = Dictionary(grouping: answer.regions, by: \.common.parent)
        func described(under parent: SurfaceLayout.Region?) -> JSON {
            .array(
                (children[parent?.common.name] ?? []).map {
                    $0.asInFile(under: parent) + ["children": described(under: $0)]
                })
        }
        let file: JSON = ["size": [JSON(size.width), JSON(size.height)], "regions": described(under: nil)]
        let configuration = try reporting(on: "the daemon's layout") { () throws(Diagnostics) in
            (try RegionFile.parse(file), [])
        }
        let engine = Engine(configuration, output: TouchMap())
        var changes = RegionChanges()
        for region in answer.regions { changes.offsets[region.common.name] = region.common.offset.map { $0 - .zero } }
        engine.restore(changes)
        return engine.withLayout(of: engine.surfaces[0], at: .zero) { layout, _ in
            SVG(layout, showingDisabled: showingDisabled).text()
        }
    }
}

extension SurfaceLayout.Region {
    /// The keys with which a region file would give this region, as far as a picture shows them.
    fileprivate func asInFile(under parent: Self?) -> JSON {
        let frame = common.frame ?? Status.Frame()
        let corner = frame.origin - (parent?.common.frame?.origin ?? .zero)
        let points = shape.outline?.map { $0 - frame.origin }.map { [JSON($0.x), JSON($0.y)] as JSON }
        let outline: JSON =
            points.map { ["type": "polygon", "points": .array($0)] } ?? ["type": JSON(shape.type)]
            + (shape.radius.map { ["radius": JSON($0)] } ?? [:])
        return [
            "name": JSON(common.name), "enabled": .bool(common.isEnabled), "shape": outline,
            "hit_slop": JSON(slop ?? 0),
            "frame": [
                JSON(corner.x), JSON(corner.y), JSON(max(frame.size.width, 0.01)), JSON(max(frame.size.height, 0.01)),
            ],
            "clip": .bool(clips == true), "modal": .bool(isModal == true), "critical": .bool(isCritical == true),
            "dead_zone": .bool(isDeadZone == true), "gestures": .array(common.gestures.map(asInFile)),
        ]
    }

    private func asInFile(_ gesture: Status.Gesture) -> JSON {
        let plain: JSON = ["type": JSON(gesture.type), "name": JSON(gesture.name)]
        // The content may be clients' rows, which this client is not told of.
        if gesture.type == "scroll" { return plain + ["content": [JSON(1e6), JSON(1e6)]] }
        guard let range = common.range, let value = common.value, gesture.type == (axis == nil ? "dial" : "slider")
        else { return plain }
        let own: JSON = axis == nil ? ["sweep": JSON(sweep ?? 270)] : ["axis": JSON(axis), "thumb": JSON(thumb ?? 0)]
        return plain + ["range": .array(range.map { JSON($0) }), "value": JSON(value)] + own
    }
}
