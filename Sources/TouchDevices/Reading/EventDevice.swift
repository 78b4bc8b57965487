import CLibevdev
import Glibc
import TouchCore
import TouchSystem
import TouchValues

/// An open `/dev/input/event*` node.
///
/// libevdev describes the device, reads its state, sets its clock and grabs it. The stream is read directly, since
/// `libevdev_next_event` hides a tracking id that replaces another, and needs a second `read` for every frame.
package final class EventDevice {
    /// The events that were waiting.
    package struct Batch {
        package let events: ArraySlice<InputEvent>
        /// Whether all of them are motion.
        let isMotion: Bool
        let mayHaveMore: Bool
    }

    private static var batchSize: Int { 256 }

    package let node: DeviceNode
    package let descriptor: Descriptor
    package private(set) var description = DeviceDescription()
    package private(set) var isGrabbed = false
    let handle: Evdev

    private let raw: UnsafeMutableBufferPointer<input_event>
    private var events = [InputEvent](repeating: InputEvent(.report), count: batchSize)

    package init(_ node: DeviceNode) throws(SystemError) {
        self.node = node
        descriptor = try Descriptor(opening: node.path, to: .readWithoutBlocking)
        handle = try Evdev(descriptor)
        raw = .allocate(capacity: Self.batchSize)
        try handle.useMonotonicClock()
        description = handle.describe()
        description.udev = node.properties
        description.paths = [node.path] + node.links
        // Changing the clock may have queued a SYN_DROPPED, which this discards.
        description.initialState = try discardBacklog()
    }

    /// Refuses any other device, so that a keyboard is never read.
    package static func withTouchAxes(_ node: DeviceNode) throws(Failure) -> EventDevice {
        let device: EventDevice
        do { device = try EventDevice(node) } catch { throw Failure(node.advice(on: error)) }
        guard device.description.contactProtocol != nil else {
            throw Failure(
                "\(node.path.printable) has no touch axes, and is not read; 'touchd devices' lists the touch devices")
        }
        return device
    }

    deinit { raw.deallocate() }

    /// After a `SYN_DROPPED` the device's whole state follows as one frame, so that a recording of this stream is
    /// complete, and a reader needs no other way to recover.
    package func read() throws(SystemError) -> Batch {
        let count = try readBatch()
        var isMotion = true
        events.withUnsafeMutableBufferPointer { events in
            for index in 0..<count {
                events[index] = InputEvent(raw[index])
                if !events[index].isMotion { isMotion = false }
            }
        }
        if !isMotion, let dropped = (0..<count).first(where: { events[$0].is(.dropped) }) {
            let recovered = events[...dropped] + (try resynchronize(at: Clock.now))
            return Batch(events: recovered, isMotion: false, mayHaveMore: true)
        }
        return Batch(events: events[..<count], isMotion: isMotion, mayHaveMore: count == Self.batchSize)
    }

    /// Discards what is waiting, and returns the device's state as a frame.
    package func resynchronize(at time: Instant) throws(SystemError) -> [InputEvent] {
        (try discardBacklog() + [InputEvent(.report)]).map {
            InputEvent(time: time, type: $0.type, code: $0.code, value: $0.value)
        }
    }

    package func setGrabbed(_ grabbed: Bool) throws(SystemError) {
        try handle.setGrabbed(grabbed)
        isGrabbed = grabbed
    }

    /// Whether a finger was down when it was opened.
    package var isTouched: Bool {
        description.initialState.contains {
            $0 == InputEvent(.touch, isDown: true)
                || ($0.type == .absolute && $0.code == Axis.trackingID.code && $0.value >= 0)
        }
    }

    /// The only way to know is to try. Other readers lose any frame in that moment, so it is not tried under a finger.
    package var isGrabbedElsewhere: Bool {
        guard !isTouched else { return false }
        do {
            try setGrabbed(true)
            try setGrabbed(false)
            return false
        } catch {
            return error.isBusy
        }
    }

    /// An event that slips in beside the snapshot could be taken for another slot's, so then it is taken again.
    private func discardBacklog() throws(SystemError) -> [InputEvent] {
        var state: [InputEvent] = []
        for _ in 0..<8 {
            for _ in 0..<64 where try readBatch() == 0 { break }
            state = try Evdev(descriptor).state(of: description)
            if !descriptor.waitUntilReadable(milliseconds: 0) { break }
        }
        return state
    }

    private func readBatch() throws(SystemError) -> Int {
        let size = Glibc.read(descriptor.number, raw.baseAddress, Self.batchSize * MemoryLayout<input_event>.stride)
        guard size < 0 else { return size / MemoryLayout<input_event>.stride }
        guard errno == EAGAIN || errno == EINTR else { throw SystemError() }
        return 0
    }
}
