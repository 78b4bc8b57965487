import TouchCore
import TouchDevices
import TouchServer
import TouchSystem
import TouchValues

/// Keeps the devices that the surfaces want open, as they come and go.
final class LiveInput: InputSource {
    let isVirtualTime = false

    private let engine: Engine
    private let loop: EventLoop
    private let log: Log
    /// Empty if udev is to find them.
    private let chosenPaths: [String]
    private let udev = Udev()
    private let timer: Timer
    private let retry: Timer
    private let twins: TwinStore
    private var monitors: [AnyObject] = []
    private var devices: [LiveDevice] = []
    /// The sysfs paths of the nodes that udev is known to have dealt with. udev files its data by device number, so
    /// until then a new device shows the port and the class of the last one that had its number.
    private var announced: Set<String> = []
    /// The last warning about each node that is not in use, so that it is logged once.
    private var loggedProblems: [String: String] = [:]

    init(engine: Engine, paths: [String], on loop: EventLoop, log: Log) throws(SystemError) {
        self.engine = engine
        self.loop = loop
        self.log = log
        chosenPaths = paths
        (timer, retry) = (try Timer(on: loop), try Timer(on: loop))
        twins = try TwinStore(on: loop)
        timer.action = { [unowned self] in _ = catchUp() }
        retry.action = { [unowned self] in scan(announcing: []) }
        monitors.append(
            try ClockJumpWatcher(on: loop) { [unowned self] in
                for device in devices { device.recoverFromSuspend(near: Clock.now) }
            })
        // The monitor comes first, so that no device can fall between it and the scan.
        do {
            monitors.append(try HotplugMonitor(udev, on: loop) { [unowned self] in scan(announcing: $0) })
        } catch {
            log.warning("cannot listen to udev (\(error)), so devices that are plugged in later will be missed")
        }
        scan()
        twins.retireUnclaimed()
    }

    var time: Instant { Clock.now }
    var grabbedDevices: [String] { devices.filter(\.device.isGrabbed).map(\.pipeline.id) }

    /// Devices come first: a lift that is waiting to be read must not lose to the timer that it stops.
    func catchUp() -> Instant {
        let now = Clock.now
        var hasReadAll = true
        for device in devices where !device.recoverFromSuspend(near: now) && device.read() { hasReadAll = false }
        for device in devices { device.pipeline.noteClock(now) }
        engine.noteClockOfInjectedTouches(now)
        if hasReadAll { engine.advance(to: now) }
        for device in devices { device.grab.flushAndRetry() }
        return now
    }

    func configurationChanged() {
        closeDetachedDevices()
        scan()
    }

    func state(ofDevice id: String) -> [InputEvent]? {
        // A second descriptor, since asking for a descriptor's keys takes the key events out of its queue.
        devices.first { $0.pipeline.id == id }.flatMap { try? EventDevice($0.device.node) }?.description.initialState
    }

    func stop() { twins.leave(devices.compactMap { $0.grab.releaseTwin() }) }

    func prepareToWait() -> InputState {
        // A request may have ended contacts on a twin, and a still finger brings no frame.
        for device in devices { device.grab.flush() }
        timer.setNoLater(than: engine.deadline)
        return .waiting
    }

    private func remove(_ device: LiveDevice) {
        guard devices.contains(where: { $0 === device }) else { return }
        log.info("\(device.pipeline.id) is gone")
        // Its last events went with it, and a lift may have been among them.
        device.pipeline.interrupt(because: .deviceRemoved, at: Clock.now)
        engine.detach(device.pipeline, at: Clock.now)
        close(device)
        retry.set(after: .milliseconds(200))
    }

    private func closeDetachedDevices() {
        for device in devices where !engine.pipelines.contains(where: { $0 === device.pipeline }) { close(device) }
    }

    private func close(_ device: LiveDevice) {
        device.grab.retireTwin()
        devices.removeAll { $0 === device }
    }

    /// Opens the devices that have appeared. With no `paths`, udev's data is trusted for every node.
    private func scan(announcing paths: Set<String>? = nil) {
        let nodes = chosenPaths.isEmpty ? udev.nodes() : chosenPaths.compactMap(udev.node(at:))
        let present = Set(nodes.map(\.sysfsPath))
        announced = chosenPaths.isEmpty ? announced.union(paths ?? present).intersection(present) : present
        for device in devices where nodes.contains(where: device.device.node.isOutdated) {
            log.info("\(device.pipeline.id): udev's properties have changed, so it is matched afresh")
            engine.detach(device.pipeline, because: .reload, at: Clock.now)
            close(device)
        }
        var problems: [String: String] = [:]
        var shouldRetry = false
        // A device that was replugged may have its old node again, before its end has been read.
        for device in devices where !nodes.contains(where: { $0.sysfsPath == device.device.node.sysfsPath }) {
            device.read()
        }
        // Touchpads come last, since a surface that gets a touchscreen may no longer take them.
        for node in nodes.filter({ !$0.isTouchpad }) + nodes.filter(\.isTouchpad)
        where node.isInitialized && announced.contains(node.sysfsPath)
            && !devices.contains(where: { $0.device.node.sysfsPath == node.sysfsPath })
        {
            do { problems[node.path] = try open(node) } catch {
                problems[node.path] = "\(error); trying again"
                shouldRetry = true
            }
        }
        for path in chosenPaths where Files.kind(of: path) == nil {
            problems[path] = "\(path.printable) does not exist; waiting for it ('touchd devices' lists what is there)"
            shouldRetry = true
        }
        if devices.isEmpty && problems.isEmpty { problems[""] = noDeviceAdvice }
        for (key, problem) in problems.sorted(by: { $0.key < $1.key }) where loggedProblems[key] != problem {
            log.warning(problem)
        }
        loggedProblems = problems

        for device in devices { device.grab.update() }
        // A change of permissions comes as no event.
        retry.set(after: shouldRetry || devices.contains(where: \.grab.needsRetry) ? .milliseconds(1000) : .forever)
    }

    private var noDeviceAdvice: String {
        guard Udev.isRunning || !chosenPaths.isEmpty else {
            return
                "no touch device is found, and udev is not running; name one with --device /dev/input/eventN. Waiting."
        }
        return
            "no touch device matches a surface; waiting for one ('touchd devices' says what is there, and why it is not used)"
    }

    /// Returns why a device is left out that the user may have expected to work.
    private func open(_ node: DeviceNode) throws(Failure) -> String? {
        let isChosen = !chosenPaths.isEmpty
        guard !node.isOurs else {
            if isChosen {
                throw Failure("\(node.path.printable) is touchd's twin or its pointer; name the real device")
            }
            return nil
        }
        if !isChosen, case let description = node.sysfsDescription,
            engine.configuration.surface(
                for: description, isChosen: false, screens: engine.screenSurfaces(besides: description)) == nil
        {
            return engine.configuration.surface(for: description, isChosen: false).map { surface in
                "\(node.id) is not used, since \(surface.strayPadAdvice)"
            }
        }
        let device = try EventDevice.withTouchAxes(node)
        guard
            let pipeline = engine.attach(
                device.description, as: node.id, origin: isChosen ? .chosen : .found, at: Clock.now)
        else { throw Failure("no surface takes \(node.path.printable); check the region file's 'device'") }

        let live = try? LiveDevice(device, pipeline: pipeline, twins: twins, on: loop, log: log) {
            [unowned self] in remove($0)
        }
        guard let live else {
            engine.detach(pipeline, at: Clock.now)
            throw Failure("cannot wait for events from \(node.path.printable)")
        }
        devices.append(live)
        closeDetachedDevices()
        log.info(
            "\(node.id): \(device.description.kind.rawValue) \(device.description.name.quoted), on surface \(pipeline.surface.name.quoted)"
        )
        return nil
    }
}
