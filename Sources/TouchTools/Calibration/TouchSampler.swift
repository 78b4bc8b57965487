import TouchCore
import TouchValues

/// Reduces each touch of a single finger to one raw position, whatever range the device declares.
final class TouchSampler {
    /// So wide that no touch is out of range, and with one point to the unit.
    private static let reach: Int32 = 1 << 24

    private let normalizer: Normalizer
    private let medians = Medians()

    init(_ device: DeviceDescription) {
        var geometry = GeometrySettings()
        (geometry.rangeX, geometry.rangeY) = (-Self.reach...Self.reach - 1, -Self.reach...Self.reach - 1)
        geometry.size = Size(width: Double(Self.reach) * 2, height: Double(Self.reach) * 2)
        geometry.orientation = Orientation()
        normalizer = Normalizer(
            device, projection: Projection(device, geometry), filters: FilterSettings(), sink: medians)
        normalizer.seed(with: device.initialState, at: .zero)
    }

    /// Returns the touches that these events complete. The frames of one finger are too short for the kernel to split.
    func feed(_ events: ArraySlice<InputEvent>) -> [DevicePoint] {
        for index in events.indices {
            let event = events[index]
            if event.isKernelReport {
                normalizer.endMadeUpFrame(at: event.time)
            } else if event.is(.report) {
                normalizer.endFrame(at: event.time)
            } else if event.is(.dropped) {
                normalizer.cancelAll(because: .overflow, at: event.time)
                normalizer.distrustInput()
            } else {
                normalizer.consume(event)
            }
        }
        defer { medians.finished = [] }
        return medians.finished.map {
            DevicePoint(x: Int32($0.x.whole) - Self.reach, y: Int32($0.y.whole) - Self.reach)
        }
    }
}

/// The median is not moved by the wild first and last samples of a resistive panel.
private final class Medians: ContactSink {
    var finished: [SurfacePoint] = []
    private var finger: Int?
    private var positions: [SurfacePoint] = []

    func receive(_ frame: borrowing ContactFrame) {
        if let number = finger {
            if frame.moved.contains(number) { positions.append(frame.contacts[number].position) }
            func median(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }
            if frame.lifted.contains(number) {
                finished.append(SurfacePoint(x: median(positions.map(\.x)), y: median(positions.map(\.y))))
            }
            if frame.lifted.union(frame.cancelled).contains(number) { finger = nil }
        }
        if finger == nil, let number = frame.landed.first {
            (finger, positions) = (number, [frame.contacts[number].position])
        }
    }
}
