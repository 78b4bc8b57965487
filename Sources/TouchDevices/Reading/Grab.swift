import TouchCore
import TouchSystem
import TouchValues

/// Keeps a device from other programs as its surface asks, and feeds the twin that they get instead.
package final class Grab {
    private static let patience = Interval.milliseconds(5000)

    private let device: EventDevice
    private let pipeline: DevicePipeline
    private let store: TwinStore
    private let log: Log
    private var twin: Twin?
    /// Set while the grab is held up by a finger, by udev or by a fault.
    private var isPending = false
    private var loggedProblem: String?
    private var waitingSince: Instant?
    private var hasWarnedOfWait = false

    init(of device: EventDevice, pipeline: DevicePipeline, twins store: TwinStore, log: Log) {
        self.store = store
        self.device = device
        self.pipeline = pipeline
        self.log = log
    }

    /// True if the grab needs a retry timer, since no event says that an error has cleared or the wait is too long.
    package var needsRetry: Bool { isPending }

    private var hasFailed: Bool { loggedProblem != nil }

    /// Passes on what the pipeline has for the twin, and takes a grab that was waiting for a lift.
    package func flushAndRetry() {
        flush()
        if isPending && !hasFailed { update() }
    }

    package func flush() { twin?.flush() }

    /// Ends the contacts on the twin, and hands it over.
    package func releaseTwin() -> Twin? {
        guard let twin = twin.take() else { return nil }
        pipeline.twinOutput = nil
        twin.onCaughtUp = {}
        twin.flush()
        twin.ending?.update(from: pipeline)
        return twin
    }

    package func retireTwin() { releaseTwin().map(store.retire) }

    /// Brings the grab in line with the surface, as far as it can be now.
    package func update() {
        // The touches of a calibration land anywhere, and must not press other programs' buttons either.
        let wanted = pipeline.isTaken && pipeline.settings.grab == .none ? .all : pipeline.settings.grab
        isPending = false
        twin?.flush()
        if let twin, twin.key != pipeline.twinModel.map({ TwinStore.key(of: device, $0) }) { retireTwin() }
        do throws(Failure) {
            if let model = pipeline.twinModel, twin == nil {
                if device.isGrabbed { try? device.setGrabbed(false) }
                twin = try makeTwin(model)
                twin?.onFailure = { [log, id = pipeline.id] in log.error("\(id): cannot write to its twin: \($0)") }
                twin?.onCaughtUp = { [pipeline, ending = twin?.ending] in ending?.update(from: pipeline) }
            }
            if wanted == .none && device.isGrabbed { try? device.setGrabbed(false) }
            if wanted != .none && !device.isGrabbed { try take() }
            loggedProblem = nil
        } catch {
            if loggedProblem != error.description { log.error("\(pipeline.id) is not grabbed: \(error)") }
            (loggedProblem, isPending) = (error.description, true)
        }
        if isPending && !hasFailed { noteWait() } else { (waitingSince, hasWarnedOfWait) = (nil, false) }
    }

    private func noteWait() {
        let since = waitingSince ?? Clock.now
        waitingSince = since
        guard !hasWarnedOfWait && Clock.now - since >= Self.patience else { return }
        hasWarnedOfWait = true
        let cause =
            pipeline.holdsUpGrab(at: Clock.now)
            ? "it still reports a finger or a button" : "udev has not set its twin up"
        log.warning("\(pipeline.id) is not grabbed yet, since \(cause); other programs get its touches meanwhile")
    }

    /// Other readers are told nothing of a grab, so a finger that is down at that moment would stay down for them.
    private func take() throws(Failure) {
        guard
            !pipeline.holdsUpGrab(at: Clock.now) && !device.descriptor.waitUntilReadable(milliseconds: 0)
                && twin?.device.isReady != false
        else {
            return isPending = true
        }
        do { try device.setGrabbed(true) } catch {
            throw Failure(
                error.isBusy
                    ? "another program has grabbed it; 'touchd doctor' names the candidates" : error.description)
        }
        pipeline.twinOutput = twin?.output
        log.info("\(pipeline.id) is grabbed" + (twin == nil ? "" : "; touches outside the regions go to its twin"))
    }

    private func makeTwin(_ model: TwinModel) throws(Failure) -> Twin {
        do { return try store.twin(of: device, model) } catch {
            let advice =
                error.isPermissionDenied
                ? "install touchd's udev rule, and run in the group 'uinput'"
                : "load the module with 'sudo modprobe uinput'"
            throw Failure("'grab: regions' needs a twin, and \(VirtualDevice.controlNode) fails (\(error)); \(advice)")
        }
    }
}
