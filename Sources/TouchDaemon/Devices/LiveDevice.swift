import TouchCore
import TouchSystem
import TouchValues

/// An open device, which feeds its pipeline whenever it has events.
final class LiveDevice {
    let device: EventDevice
    let pipeline: DevicePipeline
    let grab: Grab

    private let log: Log
    private let onGone: (LiveDevice) -> Void
    private var watch: EventLoop.Watch?
    @exclusivity(unchecked) private var suspend = SuspendDetector()

    init(
        _ device: EventDevice, pipeline: DevicePipeline, retired: RetiredTwins, on loop: EventLoop, log: Log,
        onGone: @escaping (LiveDevice) -> Void
    ) throws(SystemError) {
        self.device = device
        self.pipeline = pipeline
        self.log = log
        self.onGone = onGone
        grab = Grab(of: device, pipeline: pipeline, retired: retired, on: loop, log: log)
        watch = try loop.watch(device.descriptor) { [unowned self] _ in read() }
    }

    /// Reads at most 16 batches, so that a flooding device cannot hold up the loop. Returns whether there may be more.
    @discardableResult func read() -> Bool {
        for _ in 0..<16 {
            do {
                let mayHaveMore = try device.read { events, isMotion in
                    if mayRunTimers(events) { pipeline.noteClock(Clock.now) }
                    // Going to sleep releases the keys, which would look like a lift.
                    if isMotion || !recoverFromSuspend() { pipeline.feed(events) }
                }
                grab.flushAndRetry()
                if !mayHaveMore { return false }
            } catch {
                onGone(self)
                return false
            }
        }
        return true
    }

    /// False for a single frame before the deadline, which is what a daemon that keeps up reads.
    private func mayRunTimers(_ events: ArraySlice<InputEvent>) -> Bool {
        guard let first = events.first?.time, let last = events.last?.time else { return false }
        return last != first || last >= pipeline.deadline
    }

    /// If the machine has slept, cancels the touches and takes up the device's present state. Returns whether it has.
    @discardableResult @inline(never) func recoverFromSuspend() -> Bool {
        guard suspend.hasResumed() else { return false }
        log.info("\(pipeline.id): resumed from suspend")
        let now = Clock.now
        pipeline.interrupt(because: .suspend, at: now)
        do {
            let state = try device.resynchronize(at: now)
            pipeline.feed(state[...])
            grab.flushAndRetry()
        } catch {
            onGone(self)
        }
        return true
    }
}
