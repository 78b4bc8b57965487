import TouchCore
import TouchSystem
import TouchValues

/// The virtual device through which the desktop gets the touches that touchd passes on.
///
/// Its `phys` is the device's node: by that touchd knows to leave it alone, and the udev rule finds the properties to copy.
package final class Twin {
    /// A key that two twins share if one can stand in for the other.
    let key: String
    let device: VirtualDevice
    /// The ending to play after a crash. It is nil unless systemd keeps the twin for the next daemon.
    let ending: TwinEnding?
    var onFailure: (SystemError) -> Void = { _ in }
    /// Called when every frame that was waiting has been written.
    var onCaughtUp: () -> Void = {}
    private(set) var lastWrite: Instant?

    private let timer: Timer
    private var pacer: FramePacer

    init(_ device: VirtualDevice, key: String, ending: TwinEnding?, on loop: EventLoop) throws(SystemError) {
        self.device = device
        self.key = key
        self.ending = ending
        pacer = FramePacer(keepsTimes: VirtualDevice.keepsTimes)
        timer = try Timer(on: loop)
        timer.action = { [unowned self] in writeDueFrames() }
    }

    var output: TwinOutput { pacer.output }
    /// When the next frame that is waiting is due.
    var deadline: Instant { pacer.deadline }
    var isTouchpad: Bool {
        get { pacer.isTouchpad }
        set { pacer.isTouchpad = newValue }
    }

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
        if pacer.isEmpty { onCaughtUp() }
    }
}
