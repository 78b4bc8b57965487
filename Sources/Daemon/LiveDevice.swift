import Devices
import LinuxIO
import Normalizer
import Pipeline
import TouchGeometry

/// An open device, its pipeline, and its grab.
final class LiveDevice {
    let device: EventDevice
    let pipeline: DevicePipeline
    var watch: EventLoop.Watch?
    /// Set while the grab that the surface asks for is held up by a finger, by udev or by a fault.
    @exclusivity(unchecked) private(set) var isGrabPending = false

    private let log: Log
    @exclusivity(unchecked) private var twin: Twin?
    private var complaint: String?

    init(_ device: EventDevice, pipeline: DevicePipeline, log: Log) {
        self.device = device
        self.pipeline = pipeline
        self.log = log
    }

    /// A device that never stops talking still has to let the loop go round. Returns whether it has said all.
    @discardableResult func read() throws(SystemError) -> Bool {
        var batches = 16
        while batches > 0, try device.read({ pipeline.feed($0) }) {
            batches -= 1
            flushTwin()
        }
        flushTwin()
        if isGrabPending && complaint == nil { updateGrab() }
        return batches > 0
    }

    func resynchronize(because reason: CancelReason) throws(SystemError) {
        let now = Clock.now
        pipeline.interrupt(because: reason, at: now)
        pipeline.feed(try device.resynchronize(at: now)[...])
        flushTwin()
    }

    func flushTwin() {
        guard let twin else { return }
        guard let encoder = pipeline.twin, !encoder.output.isEmpty else { return }
        do { try twin.write(encoder.output) } catch { log.error("\(pipeline.id): cannot write to its twin: \(error)") }
        encoder.output.removeAll(keepingCapacity: true)
    }

    /// Brings the grab in line with the surface, as far as it can be now.
    func updateGrab() {
        let wanted = pipeline.settings?.grab ?? .none
        isGrabPending = false
        if wanted != .regions { (twin, pipeline.twin) = (nil, nil) }
        do throws(Failure) {
            if wanted == .regions && twin == nil {
                if device.isGrabbed { try? device.setGrabbed(false) }
                twin = try makeTwin()
            }
            if wanted == .none && device.isGrabbed { try? device.setGrabbed(false) }
            if wanted != .none && !device.isGrabbed { try grab() }
            complaint = nil
        } catch {
            if complaint != error.description { log.error("\(pipeline.id) is not grabbed: \(error)") }
            (complaint, isGrabPending) = (error.description, true)
        }
    }

    var hasGrabFailed: Bool { complaint != nil }

    /// Other readers are told nothing of a grab, so a finger that is down at that moment would stay down for them.
    private func grab() throws(Failure) {
        guard !pipeline.isTouched && !device.descriptor.waitUntilReadable(milliseconds: 0) && twin?.isReady != false
        else {
            return isGrabPending = true
        }
        do { try device.setGrabbed(true) } catch {
            throw Failure(
                error.isBusy
                    ? "another program has grabbed it; 'touchd doctor' names the candidates" : error.description)
        }
        if twin != nil { pipeline.twin = TwinEncoder(device.description) }
        log.info("\(pipeline.id) is grabbed" + (twin == nil ? "" : "; touches outside the regions go to its twin"))
    }

    private func makeTwin() throws(Failure) -> Twin {
        do { return try Twin(of: device) } catch {
            let advice =
                error.isPermissionDenied
                ? "install touchd's udev rule, and run in the group 'uinput'"
                : "load the module with 'sudo modprobe uinput'"
            throw Failure("'grab: regions' needs a twin, and \(Twin.controlNode) fails (\(error)); \(advice)")
        }
    }
}
