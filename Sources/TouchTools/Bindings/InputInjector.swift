import TouchCore
import TouchDevices
import TouchSystem
import TouchValues

/// The virtual keyboard and pointer of `touchd exec`.
///
/// A chord or a click is pressed and released in one write, so nothing stays down however the process ends.
final class InputInjector {
    static let accessAdvice = "join its group with 'sudo usermod -aG uinput $USER', and log in again"

    /// A reader's buffer holds only a few chords.
    private static let spacing = Interval.milliseconds(10)
    private static let queueLimit = 256
    private static let pointerAxis = AxisInfo(max: 32767)

    private let timer: Timer
    private let log: Log
    private var keyboard: (device: VirtualDevice, keys: Set<UInt16>)?
    private var pointer: VirtualDevice?
    private var queue: [(device: VirtualDevice, events: [InputEvent], expiry: Instant)] = []

    init(on loop: EventLoop, log: Log) throws(SystemError) {
        (timer, self.log) = (try Timer(on: loop), log)
        timer.action = { [unowned self] in writeNext() }
    }

    var isBusy: Bool { !queue.isEmpty }

    /// Makes the devices that these bindings need, with only the keys that they name. On a failure, the old ones stay.
    func prepare(for bindings: [Binding]) throws(Failure) {
        let keys = Set(bindings.flatMap(\.chords).joined())
        let buttons = Set([Key.left, .right, .middle].map(\.code))
        let clicks = bindings.contains { $0.click != nil }
        let newPointer = try clicks && pointer == nil ? Self.make("pointer", keys: buttons, axes: [.x, .y]) : pointer
        if keys != keyboard?.keys { keyboard = keys.isEmpty ? nil : (try Self.make("keyboard", keys: keys), keys) }
        pointer = clicks ? newPointer : nil
    }

    func press(_ chord: [UInt16], before expiry: Instant) {
        enqueue(Self.stroke(of: chord.map(Key.init)), on: keyboard?.device, before: expiry)
    }

    /// Clicks at `place`, or with none where the desktop's pointer is.
    func click(_ button: Binding.Button, at place: UnitPoint?, before expiry: Instant) {
        func value(_ share: Double) -> Int32 {
            min(max(Int32(clamping: (share * Self.pointerAxis.span).whole), 0), Self.pointerAxis.max)
        }
        // The kernel drops a position that this device has already sent, though a mouse may have moved the pointer since.
        let moves = [1, 0].flatMap { (nudge: Int32) in
            place.map {
                [InputEvent(.x, value($0.x) ^ nudge), InputEvent(.y, value($0.y) ^ nudge), InputEvent(.report)]
            } ?? []
        }
        enqueue(
            moves + Self.stroke(of: [button == .left ? .left : button == .right ? .right : .middle]), on: pointer,
            before: expiry)
    }

    private static func stroke(of keys: [Key]) -> [InputEvent] {
        (keys.map { InputEvent($0, isDown: true) } + keys.reversed().map { InputEvent($0, isDown: false) })
            .flatMap { [$0, InputEvent(.report)] }
    }

    private func enqueue(_ events: [InputEvent], on device: VirtualDevice?, before expiry: Instant) {
        guard let device else { return }
        guard queue.count < Self.queueLimit else {
            return log.warning("the limit of 256 keys and clicks are waiting, so this one is dropped")
        }
        queue.append((device, events, expiry))
        if timer.time == .never { writeNext() }
    }

    private func writeNext() {
        let (count, now) = (queue.count, Clock.now)
        queue.removeAll { $0.expiry < now }
        if queue.count < count { log.warning("\(count - queue.count) keys and clicks are too late, and are dropped") }
        guard !queue.isEmpty else { return }
        let (device, events, _) = queue.removeFirst()
        do { try device.write(events[...]) } catch {
            log.error("cannot write to \(VirtualDevice.controlNode): \(error)")
        }
        timer.set(after: Self.spacing)
    }

    private static func make(_ noun: String, keys: Set<UInt16>, axes: [Axis] = []) throws(Failure) -> VirtualDevice {
        var device = DeviceDescription()
        (device.name, device.bus, device.codes) = ("touchd \(noun)", TwinModel.correctedIdentity.bus, [.key: keys])
        for axis in axes { device.axes[axis] = pointerAxis }
        do { return try VirtualDevice(device, phys: DeviceNode.bindingsPhys) } catch {
            throw Failure(
                "'key' and 'click' need \(VirtualDevice.controlNode), which fails (\(error))",
                remedy: error.isPermissionDenied ? accessAdvice : "load the module with 'sudo modprobe uinput'")
        }
    }
}
