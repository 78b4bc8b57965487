import TouchValues

/// How a surface wants a device's units turned into points.
package struct GeometrySettings: Equatable, Sendable {
    package var size: Size?
    /// The surface's size in millimetres.
    package var physicalSize: Size?
    package var rangeX: ClosedRange<Int32>?
    package var rangeY: ClosedRange<Int32>?
    /// Nil if the surface says nothing of it, and then udev's matrix applies.
    package var orientation: Orientation?

    package init() {}

    /// The size in points, if it does not depend on the device.
    package var statedSize: Size? { size ?? physicalSize.map { $0 * SurfaceMetrics.standardPointsPerMillimetre } }
}

package struct Orientation: Equatable, Sendable {
    package var swapsAxes = false
    package var invertsX = false
    package var invertsY = false
    /// Clockwise.
    package var quarterTurns = 0
    package var calibration = Matrix.identity

    package init() {}

    /// Whether it exchanges the axes, all told.
    var isTurned: Bool { unturned.swapsAxes != calibration.isQuarterTurn }

    /// Swaps, inverts and turns, but does not calibrate. `unit` is the share of each axis that one device unit takes.
    func arrange(_ point: UnitPoint, unit: Size) -> UnitPoint {
        let plain = unturned
        let (point, unit) = plain.swapsAxes ? (UnitPoint(x: point.y, y: point.x), unit.turned) : (point, unit)
        return UnitPoint(
            x: plain.invertsX ? 1 - unit.width - point.x : point.x,
            y: plain.invertsY ? 1 - unit.height - point.y : point.y)
    }

    /// The orientation, with its turns expressed as a swap and inversions.
    package var unturned: Orientation {
        var result = self
        result.quarterTurns = 0
        for _ in 0..<quarterTurns & 3 {
            (result.swapsAxes, result.invertsX, result.invertsY) = (
                !result.swapsAxes, !result.invertsY, result.invertsX
            )
        }
        return result
    }
}
