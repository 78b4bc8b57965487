import TouchValues

/// All surfaces and devices, with no clock or descriptor: times come in with everything else.
package final class Engine {
    /// How a device came to be here, which decides the surface that it gets now and after a reload.
    package enum Origin {
        case found
        /// By the user, so that it need not be a touch device in udev's eyes.
        case chosen
        case assigned(surface: String)
    }

    package internal(set) var configuration: Configuration
    package internal(set) var surfaces: [Surface]
    /// The devices' pipelines.
    package private(set) var pipelines: [DevicePipeline] = [] { didSet { allPipelines = pipelines + injected } }
    /// The pipelines for injected touches, of which a surface has at most one.
    var injected: [DevicePipeline] = [] { didSet { allPipelines = pipelines + injected } }
    private(set) var allPipelines: [DevicePipeline] = []

    /// For each surface that has had a touchscreen, by its name: the name of the last one.
    package var screens: [String: String] = [:]

    package let output: any EventOutput
    let log: PipelineLog
    private var origins: [String: Origin] = [:]
    /// The counters of the devices that have gone.
    private var pastCounters = Counters()

    package init(
        _ configuration: Configuration, output: any EventOutput, log: PipelineLog = PipelineLog(),
        at time: Instant = .zero
    ) {
        self.configuration = configuration
        self.output = output
        self.log = log
        surfaces = configuration.surfaces.map { Surface($0, output: output, at: time) }
        for surface in surfaces { _ = fitPositions(on: surface, at: time) }
    }

    package var counters: Counters { pipelines.reduce(pastCounters) { $0 + $1.counters } }

    /// When `advance(to:)` next has work to do.
    package var deadline: Instant {
        let next = allPipelines.reduce(Instant.never) { min($0, $1.deadline) }
        return surfaces.reduce(next) { min($0, $1.deadline) }
    }

    /// Runs the timers that are due, in the order of their times.
    package func advance(to time: Instant) {
        while case let next = deadline, next <= time, next != .never {
            for pipeline in allPipelines where pipeline.deadline == next { pipeline.advance(to: next) }
            for surface in surfaces where surface.deadline == next { surface.fireTimer(at: next) }
        }
    }

    /// Gives a device to its surface. Returns nil if no surface takes it.
    package func attach(_ device: DeviceDescription, as id: String, origin: Origin, at time: Instant) -> DevicePipeline?
    {
        guard let surface = surface(for: device, origin: origin) else { return nil }
        let pipeline = DevicePipeline(
            id: id, device: device, surface: surface, calibration: configuration.calibrations.best(for: device),
            output: output, log: log, at: time)
        origins[id] = origin
        pipelines.append(pipeline)
        if device.kind == .touchscreen {
            screens[surface.name] = device.name
            for pad in pipelines where self.surface(for: pad) !== pad.surface {
                detach(pad, because: .reload, at: time)
            }
        }
        pipeline.onPenChange = { [weak self] in self?.sharePens(at: $0) }
        introduce(pipeline)
        joinDevices(at: time)
        announce(pipeline, at: time)
        for notice in fitPositions(on: surface, at: time) { output.send(notice, at: time) }
        return pipeline
    }

    package func detach(_ pipeline: DevicePipeline, because reason: CancelReason = .deviceRemoved, at time: Instant) {
        guard pipelines.contains(where: { $0 === pipeline }) else { return }
        pipeline.stop(because: reason, at: time)
        pastCounters = pastCounters + pipeline.counters
        pipelines.removeAll { $0 === pipeline }
        origins[pipeline.id] = nil
        joinDevices(at: time)
        output.send(.deviceRemoved(pipeline.summary), at: time)
    }

    package func shutDown(at time: Instant) {
        for pipeline in allPipelines { pipeline.stop(because: .shutdown, at: time) }
    }

    /// Lets a pipeline's gestures reach the others of its surface.
    func introduce(_ pipeline: DevicePipeline) {
        pipeline.neighbours = { [weak self, unowned pipeline] time, change in
            self?.changeArenas(on: pipeline.surface, except: pipeline, at: time, change)
        }
    }

    /// Tells the devices of each surface what they have to know of each other.
    func joinDevices(at time: Instant) {
        refitInjected(at: time)
        sharePens(at: time)
        var paired: [DevicePipeline] = []
        for mouse in pipelines {
            let panel = pipelines.first { $0.surface === mouse.surface && mouse.device.isMouseNode(of: $0.device) }
            guard let panel else { continue }
            let judge = panel.echo?.judge ?? MouseEcho()
            panel.echo = (judge, isMouse: false)
            mouse.echo = (judge, isMouse: true)
            paired += [panel, mouse]
        }
        for pipeline in pipelines where !paired.contains(where: { $0 === pipeline }) { pipeline.echo = nil }
    }

    /// Tells each device whether another device of its surface has a pen in range.
    private func sharePens(at time: Instant) {
        for pipeline in pipelines {
            let isInRange = pipelines.contains {
                $0 !== pipeline && $0.surface === pipeline.surface && $0.isSuppressingFingers
            }
            pipeline.setPenInRangeElsewhere(isInRange, at: time)
        }
    }

    /// The surfaces for which this device would be a stray touchpad. A panel that udev has come to call a touchpad, as
    /// it may after an update, is none for the surface whose screen it was.
    package func screenSurfaces(besides device: DeviceDescription) -> Set<String> {
        let occupied = pipelines.filter { $0.device.kind == .touchscreen }.map(\.surface.name)
        return Set(screens.filter { $0.value != device.name || occupied.contains($0.key) }.keys)
    }

    func surface(for pipeline: DevicePipeline) -> Surface? {
        surface(for: pipeline.device, origin: origins[pipeline.id] ?? .found)
    }

    private func surface(for device: DeviceDescription, origin: Origin) -> Surface? {
        let name =
            switch origin {
            case .found:
                configuration.surface(for: device, isChosen: false, screens: screenSurfaces(besides: device))?.name
            case .chosen: configuration.surface(for: device, isChosen: true)?.name
            case .assigned(let surface): surface
            }
        return surfaces.first { $0.name == name }
    }

    func announce(_ pipeline: DevicePipeline, at time: Instant) {
        output.send(.deviceAdded(pipeline.summary), at: time)
        // A surface that asks for a touchpad has been warned of with its file.
        if pipeline.device.kind == .touchpad && pipeline.settings.match.kind == nil,
            let warning = pipeline.surface.spec.pointerRoomWarning(pipeline.layout.metrics)
        {
            log.warn("\(pipeline.id): \(warning)")
        }
        func isScreen(_ other: DevicePipeline) -> Bool {
            other.surface === pipeline.surface && other.device.kind == .touchscreen && !other.device.isPenOnly
                && other.echo?.isMouse != true
        }
        if isScreen(pipeline), let other = pipelines.first(where: { $0 !== pipeline && isScreen($0) }) {
            log.warnOfSharing(pipeline.surface.name, between: other, and: pipeline)
        }
    }
}
