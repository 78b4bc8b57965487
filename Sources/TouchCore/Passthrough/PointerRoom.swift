import TouchValues

extension SurfaceSpec {
    /// For a touchpad of this size: says so if the regions keep nearly all of it from the desktop.
    package func pointerRoomWarning(_ metrics: SurfaceMetrics) -> String? {
        guard settings.grab == .regions else { return nil }
        let (layout, side) = (Layout([RegionList(regions)], metrics: metrics), 20)
        let free = (0..<side * side).count { cell in
            let unit = Vector(x: Double(cell % side) + 0.5, y: Double(cell / side) + 0.5) * (1 / Double(side))
            let hit = layout.hit(SurfacePoint(x: unit.x * metrics.size.width, y: unit.y * metrics.size.height))
            return (hit?.region.spec).map { $0.passthrough != .never && !$0.isDeadZone } ?? true
        }
        guard free < side * side / 10 else { return nil }
        return "under 'grab: regions', the regions leave the touchpad no room to move the pointer; "
            + "give them smaller frames or 'passthrough: unclaimed', or remove the grab"
    }
}
