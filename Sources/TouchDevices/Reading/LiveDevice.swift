import TouchCore
import TouchSystem
import TouchValues

/// An open device, which feeds its pipeline whenever it has events.
package final class LiveDevice {
    package let device: EventDevice
    package let pipeline: DevicePipeline
    package let grab: Grab

    private let log: Log
    private let onGone: (LiveDevice) -> Void
    private var watch: EventLoop.Watch?
    private var suspend = SuspendDetector()

    package init(
        _ device: EventDevice, pipeline: DevicePipeline, twins: TwinStore, on loop: EventLoop, log: Log,
        onGone: @escaping (LiveDevice) -> Void
    ) throws(SystemError) {
        self.device = device
        self.pipeline = pipeline
        self.log = log
        self.onGone = onGone
        grab = Grab(of: device, pipeline: pipeline, twins: twins, log: log)
        watch = try loop.watch(device.descriptor) { [unowned self] _ in read() }
    }

    /// Reads at most 16 batches, so that a flooding device cannot hold up the loop. Returns whether there may be more.
    @discardableResult package func read() -> Bool {
        for _ in 0..<16 {
            guard let batch = try? device.read() else {
                onGone(self)
                return false
            }
            if let first = batch.events.first?.time, let last = batch.events.last?.time {
                // A daemon that keeps up reads a single frame before the deadline, and that runs no timer.
                if last != first || last >= pipeline.deadline { pipeline.noteClock(Clock.now) }
                // Going to sleep releases the keys, which would look like a lift.
                if batch.isMotion || !recoverFromSuspend(near: last) { pipeline.feed(batch.events) }
            }
            grab.flushAndRetry()
            if !batch.mayHaveMore { return false }
        }
        return true
    }

    /// If the machine has slept, cancels the touches and takes up the device's present state. Returns whether it has.
    /// `time` is a recent reading of the clock.
    @discardableResult package func recoverFromSuspend(near time: Instant) -> Bool {
        guard suspend.hasResumed(near: time) else { return false }
        resume()
        return true
    }

    private func resume() {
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
    }
}
