import TouchValues

/// Turns one device's units into points on one surface.
package struct Projection: Sendable {
    /// A side shorter or longer than this, in millimetres, comes from a false resolution.
    package static let plausibleSide = 20.0...2500.0

    package let metrics: SurfaceMetrics
    /// The surface's size in millimetres, as the user sees it.
    package let physicalSize: Size?
    /// True if neither the surface nor the device gives a size.
    package let isSizeGuessed: Bool
    /// Why udev's matrix is not used, if the device has one and is no touchpad.
    package let udevMatrixWarning: String?
    package let x: AxisInfo
    package let y: AxisInfo
    /// The saved calibration's, or else one that changes nothing.
    private let correction: Orientation
    private let orientation: Orientation
    /// All the steps in one, since each is linear: where raw zero lands, and what one unit of each axis adds.
    private var affine = (origin: Vector.zero, perX: Vector.zero, perY: Vector.zero)

    package init(_ device: DeviceDescription, _ settings: GeometrySettings, saved: GeometrySettings? = nil) {
        func corrected(_ axis: AxisInfo, to range: ClosedRange<Int32>?) -> AxisInfo {
            AxisInfo(
                min: range?.lowerBound ?? axis.min, max: range?.upperBound ?? axis.max, resolution: axis.resolution)
        }
        x = corrected(device.positionAxes.x, to: saved?.rangeX ?? settings.rangeX)
        y = corrected(device.positionAxes.y, to: saved?.rangeY ?? settings.rangeY)
        correction = saved?.orientation ?? Orientation()

        var orientation = settings.orientation?.unturned ?? Orientation()
        // libinput never calibrates a touchpad, and reads no more than six numbers.
        let udevText =
            device.kind == .touchpad || saved != nil ? nil : device.udev[DeviceDescription.calibrationProperty]
        let udevMatrix = udevText.flatMap {
            Matrix($0.split(separator: " ").prefix(6).map { Double(decimal: $0) ?? .infinity })
        }
        if settings.orientation == nil, let udevMatrix {
            (orientation.calibration, udevMatrixWarning) = (udevMatrix, nil)
        } else {
            let cause =
                settings.orientation == nil
                ? "it is no usable matrix" : "the region file turns, mirrors or calibrates the surface itself"
            udevMatrixWarning = udevText.map {
                "udev's \(DeviceDescription.calibrationProperty) (\($0.quoted)) is not used, since \(cause)"
            }
        }
        self.orientation = orientation

        let isTurned = orientation.isTurned != correction.isTurned
        func upright(_ size: Size) -> Size { isTurned ? size.turned : size }
        physicalSize = settings.physicalSize ?? Self.measuredSize(x, y).map(upright)
        isSizeGuessed = settings.size == nil && physicalSize == nil

        let longer = max(x.span, y.span)
        let guess =
            Size(width: x.span, height: y.span) * ((device.kind == .touchpad ? 640 : min(longer, 1280)) / longer)
        let standard = SurfaceMetrics.standardPointsPerMillimetre
        let size = settings.size ?? physicalSize.map { $0 * standard } ?? upright(guess)
        metrics = SurfaceMetrics(size: size, physicalSize: physicalSize)

        func unclamped(_ x: Int32, _ y: Int32) -> Vector {
            let unit = unitPoint(DevicePoint(x: x, y: y))
            return Vector(x: unit.x * size.width, y: unit.y * size.height)
        }
        let (origin, far) = (unclamped(0, 0), Int32(1 << 30))
        affine = (
            origin, (unclamped(far, 0) - origin) * (1 / Double(far)), (unclamped(0, far) - origin) * (1 / Double(far))
        )
    }

    /// The size in millimetres that the axes claim, if it is believable.
    package static func measuredSize(_ x: AxisInfo, _ y: AxisInfo) -> Size? {
        guard x.resolution > 0 && y.resolution > 0 else { return nil }
        let size = Size(width: x.span / Double(x.resolution), height: y.span / Double(y.resolution))
        return plausibleSide.contains(size.width) && plausibleSide.contains(size.height) ? size : nil
    }

    /// Where on the surface a raw position lies, unclamped.
    package func unitPoint(_ raw: DevicePoint) -> UnitPoint {
        let share = UnitPoint(x: (Double(raw.x) - Double(x.min)) / x.span, y: (Double(raw.y) - Double(y.min)) / y.span)
        return applyingSurfaceKeys(to: correction.calibration.apply(to: correction.arrange(share, unit: unit)))
    }

    /// The part of `unitPoint` that follows the saved calibration.
    package func applyingSurfaceKeys(to corrected: UnitPoint) -> UnitPoint {
        orientation.calibration.apply(
            to: orientation.arrange(corrected, unit: correction.isTurned ? unit.turned : unit))
    }

    private var unit: Size { Size(width: 1 / x.span, height: 1 / y.span) }

    package func point(_ raw: DevicePoint) -> SurfacePoint {
        func place(_ value: Double, on side: Double) -> Double { max(0, min(side - 0.01, value)).snapped }
        let exact = affine.origin + affine.perX * Double(raw.x) + affine.perY * Double(raw.y)
        return SurfacePoint(x: place(exact.x, on: metrics.size.width), y: place(exact.y, on: metrics.size.height))
    }

    /// Whether the device's x runs up or down the surface.
    package var isTurned: Bool { orientation.isTurned != correction.isTurned }

    /// How many points each part of a step in device units is.
    func lengths(of step: Vector) -> (x: Double, y: Double) {
        (affine.perX.length * abs(step.x), affine.perY.length * abs(step.y))
    }

    /// More than a quarter of the range outside it: no finger can be there.
    package func isFarOutside(_ raw: DevicePoint) -> Bool {
        func isFar(_ value: Int32, from axis: AxisInfo) -> Bool {
            max(Double(axis.min) - Double(value), Double(value) - Double(axis.max)) > axis.span / 4
        }
        return isFar(raw.x, from: x) || isFar(raw.y, from: y)
    }
}
