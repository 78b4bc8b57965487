import InputEvents
import Normalizer
import TouchGeometry

/// Reduces each touch of a single finger to one raw position, whatever range the device declares.
package final class TouchSampler: ContactSink {
    /// So wide that no touch is out of range, and with one point to the unit.
    private static let reach: Int32 = 1 << 24

    private var normalizer: Normalizer?
    private var finger: Int?
    private var positions: [SurfacePoint] = []
    private var finished: [DevicePoint] = []

    package init(_ device: DeviceDescription) {
        var geometry = GeometrySettings()
        (geometry.rangeX, geometry.rangeY) = (-Self.reach...Self.reach - 1, -Self.reach...Self.reach - 1)
        geometry.size = Size(width: Double(Self.reach) * 2, height: Double(Self.reach) * 2)
        geometry.orientation = Orientation()
        normalizer = Normalizer(device, projection: Projection(device, geometry), filters: FilterSettings(), sink: self)
        normalizer?.seed(with: device.initialState, at: .zero)
    }

    /// Returns the touches that these events complete.
    package func feed(_ events: ArraySlice<InputEvent>) -> [DevicePoint] {
        for event in events {
            if event.is(.report) {
                normalizer?.endFrame(at: event.time)
            } else if event.is(.dropped) {
                normalizer?.interrupt(because: .overflow, at: event.time)
            } else {
                normalizer?.consume(event)
            }
        }
        defer { finished = [] }
        return finished
    }

    package func receive(_ frame: borrowing ContactFrame) {
        if let number = finger {
            if frame.moved.contains(number) { positions.append(frame.contacts[number].position) }
            // The median is not moved by the wild first and last samples of a resistive panel.
            func median(_ values: [Double]) -> Int32 { Int32(values.sorted()[values.count / 2].whole) - Self.reach }
            if frame.lifted.contains(number) {
                finished.append(DevicePoint(x: median(positions.map(\.x)), y: median(positions.map(\.y))))
            }
            if frame.lifted.union(frame.cancelled).contains(number) { finger = nil }
        }
        if finger == nil, let number = frame.landed.first {
            (finger, positions) = (number, [frame.contacts[number].position])
        }
    }
}
