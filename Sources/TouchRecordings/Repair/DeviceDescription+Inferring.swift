import TouchCore

extension DeviceDescription {
    /// Whether a position axis has no range, so that the region file has to give it.
    package var lacksRange: (x: Bool, y: Bool) {
        (positionAxes.x.max <= positionAxes.x.min, positionAxes.y.max <= positionAxes.y.min)
    }

    /// Adds the codes that a header that was cut short leaves out, and the events use.
    mutating func complete(from events: [InputEvent]) {
        let described = Set(axes.filter { $0.value.max > $0.value.min }.keys)
        let positions: [Axis: Axis] = [.x: .slotX, .y: .slotY, .slotX: .x, .slotY: .y]
        for event in events where event.type == .key { codes[.key, default: []].insert(event.code) }
        for event in events where event.type == .absolute && !described.contains(Axis(event.code)) {
            let axis = Axis(event.code)
            // The highest pressure that was recorded has to stand for the highest that there is.
            axes[axis] = AxisInfo(max: positions[axis] == nil ? max(axes[axis]?.max ?? 0, event.value) : 0)
        }
        // A stroke along one axis never mentions the other.
        for pair in [[Axis.x, .y], [.slotX, .slotY]] where pair.contains(where: has) {
            for axis in pair where !has(axis) { axes[axis] = AxisInfo() }
        }
        for (axis, sibling) in positions where has(axis) && !described.contains(axis) && described.contains(sibling) {
            axes[axis] = axes[sibling]
        }
        // One finger never leaves slot 0, so the slot axis does not show.
        if has(.slotX) && !has(.slot) && !events.contains(where: { $0.is(.contactReport) }) && has(.trackingID) {
            axes[.slot] = AxisInfo()
        }
    }
}
