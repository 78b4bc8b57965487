import TouchCore
import TouchSystem
import TouchValues

/// The virtual device through which the desktop gets the touches that touchd passes on.
///
/// It has the device's name and ids, so that settings and quirks keyed on them apply. Its `phys` is the device's node:
/// by that touchd knows to leave it alone, and the udev rule finds the properties to copy.
final class Twin {
    /// Nil for a copy of the device.
    let corrected: DeviceDescription?
    var onFailure: (SystemError) -> Void = { _ in }
    @exclusivity(unchecked) private(set) var lastWrite: Instant?

    private let device: VirtualDevice
    private let timer: Timer
    @exclusivity(unchecked) private var pacer = FramePacer(keepsTimes: VirtualDevice.keepsTimes)

    init(of original: EventDevice, corrected: DeviceDescription?, on loop: EventLoop) throws(SystemError) {
        if let corrected {
            device = try VirtualDevice(corrected, phys: original.node.path)
        } else {
            // Not a fresh description: asking for a descriptor's keys takes the key events out of its queue.
            original.handle.prepareForCopying(original.description)
            device = try VirtualDevice(like: original.handle, phys: original.node.path)
        }
        (self.corrected, timer) = (corrected, try Timer(on: loop))
        timer.action = { [unowned self] in writeDueFrames() }
    }

    var output: TwinOutput { pacer.output }
    var isReady: Bool { device.isReady }
    /// When the next frame that is waiting is due.
    var deadline: Instant { pacer.deadline }

    func flush() {
        if !pacer.isEmpty { writeDueFrames() }
    }

    func writeDueFrames() {
        let now = Clock.now
        pacer.take(until: now) { frame in
            do throws(SystemError) { try device.write(frame) } catch { onFailure(error) }
            lastWrite = now
        }
        timer.set(to: pacer.deadline)
    }
}
