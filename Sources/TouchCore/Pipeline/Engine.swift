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

    package private(set) var configuration: Configuration
    @exclusivity(unchecked) package private(set) var surfaces: [Surface]
    @exclusivity(unchecked) package private(set) var pipelines: [DevicePipeline] = []

    package let output: any EventOutput
    private let log: PipelineLog
    private var origins: [String: Origin] = [:]
    /// Of devices that have gone.
    private var pastCounters = Counters()

    package init(
        _ configuration: Configuration, output: any EventOutput, log: PipelineLog = PipelineLog(),
        at time: Instant = .zero
    ) {
        self.configuration = configuration
        self.output = output
        self.log = log
        surfaces = configuration.surfaces.map { Surface($0, output: output, at: time) }
        _ = clampOffsets(of: .file, at: time)
    }

    package var counters: Counters { pipelines.reduce(pastCounters) { $0 + $1.counters } }

    /// When `advance(to:)` next has work to do.
    package var deadline: Instant {
        var next = Instant.never
        for index in pipelines.indices { next = min(next, pipelines[index].deadline) }
        for index in surfaces.indices { next = min(next, surfaces[index].deadline) }
        return next
    }

    /// Runs the timers that are due, in the order of their times.
    package func advance(to time: Instant) {
        while case let next = deadline, next <= time, next != .never {
            for pipeline in pipelines where pipeline.deadline == next { pipeline.advance(to: next) }
            for surface in surfaces where surface.deadline == next { surface.fireTimer(at: next) }
        }
    }

    /// Nil if no surface takes the device.
    package func attach(_ device: DeviceDescription, as id: String, origin: Origin, at time: Instant) -> DevicePipeline?
    {
        guard let surface = surface(for: device, origin: origin) else { return nil }
        let pipeline = DevicePipeline(
            id: id, device: device, surface: surface, calibration: configuration.calibrations.best(for: device),
            output: output, log: log, at: time)
        origins[id] = origin
        pipelines.append(pipeline)
        pipeline.onPenChange = { [weak self] in self?.sharePens(at: $0) }
        pipeline.neighbours = { [weak self, unowned pipeline] time, change in
            self?.changeArenas(on: pipeline.surface, except: pipeline, at: time, change)
        }
        sharePens(at: time)
        announce(pipeline, at: time)
        for list in surface.lists {
            for notice in clampOffsets(of: list, on: surface, at: time) { output.send(notice, at: time) }
        }
        return pipeline
    }

    package func detach(_ pipeline: DevicePipeline, because reason: CancelReason = .deviceRemoved, at time: Instant) {
        guard pipelines.contains(where: { $0 === pipeline }) else { return }
        pipeline.stop(because: reason, at: time)
        pastCounters = pastCounters + pipeline.counters
        pipelines.removeAll { $0 === pipeline }
        origins[pipeline.id] = nil
        sharePens(at: time)
        output.send(.deviceRemoved(pipeline.summary), at: time)
    }

    package func shutDown(at time: Instant) {
        for pipeline in pipelines { pipeline.stop(because: .shutdown, at: time) }
    }

    /// Puts another file in force, all at once. Devices that no surface takes any more are detached.
    package func reload(_ replacement: Configuration, at time: Instant) {
        advance(to: time)
        let enabled = switchesSurviving(replacement)
        let old = Dictionary(surfaces.map { ($0.name, $0) }) { first, _ in first }
        configuration = replacement
        surfaces = replacement.surfaces.map { spec in
            let surface = old[spec.name] ?? Surface(spec, output: output, at: time)
            surface.update(to: spec, enabled: enabled, at: time)
            return surface
        }
        let gone = old.values.filter { surface in !surfaces.contains { $0 === surface } }.sorted { $0.name < $1.name }
        var inheritedLocks: [(heir: Surface, end: Instant?)] = []
        for pipeline in pipelines {
            guard let surface = surface(for: pipeline.device, origin: origins[pipeline.id] ?? .found) else {
                detach(pipeline, because: .reload, at: time)
                continue
            }
            let calibration = replacement.calibrations.best(for: pipeline.device)
            if surface === pipeline.surface && surface.spec.settings == pipeline.settings
                && calibration == pipeline.calibration
            {
                pipeline.changeLayout(because: .reload, at: time) { $0.replace(surface.lists[0]) }
                continue
            }
            // Renaming a surface must not unlock it.
            if old[surface.name] == nil && pipeline.surface.isLocked
                && gone.contains(where: { $0 === pipeline.surface })
            {
                inheritedLocks.append((surface, pipeline.surface.lockEnd))
            }
            let before = pipeline.summary
            pipeline.move(to: surface, calibration: calibration, at: time)
            guard pipeline.summary != before else { continue }
            output.send(.deviceRemoved(before), at: time)
            announce(pipeline, at: time)
        }
        // Clients would otherwise keep a screen dark for a surface that no touch can wake.
        for surface in gone {
            surface.setActivity(.awake, at: time)
            surface.setLock(until: nil, at: time)
        }
        for (heir, end) in inheritedLocks { heir.setLock(until: end, at: time) }
        sharePens(at: time)
        for notice in clampOffsets(of: .file, at: time) + [.regionsChanged] { output.send(notice, at: time) }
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

    private func surface(for device: DeviceDescription, origin: Origin) -> Surface? {
        let name =
            switch origin {
            case .found: configuration.surface(for: device, isChosen: false)?.name
            case .chosen: configuration.surface(for: device, isChosen: true)?.name
            case .assigned(let surface): surface
            }
        return surfaces.first { $0.name == name }
    }

    private func announce(_ pipeline: DevicePipeline, at time: Instant) {
        output.send(.deviceAdded(pipeline.summary), at: time)
        // A surface that asks for a touchpad has been warned of with its file.
        if pipeline.device.kind == .touchpad && pipeline.settings.match.kind == nil,
            let warning = pipeline.surface.spec.pointerRoomWarning(pipeline.layout.metrics)
        {
            log.warn("\(pipeline.id): \(warning)")
        }
        func isScreen(_ other: DevicePipeline) -> Bool {
            other.surface === pipeline.surface && other.device.kind == .touchscreen && !other.device.isPenOnly
        }
        if isScreen(pipeline), let other = pipelines.first(where: { $0 !== pipeline && isScreen($0) }) {
            log.warnOfSharing(pipeline.surface.name, between: other, and: pipeline)
        }
    }

    /// What clients have switched outlasts a reload, unless the file now says something else of that region.
    private func switchesSurviving(_ replacement: Configuration) -> [String: Bool] {
        var before: [String: (stated: Bool, switched: Bool)] = [:]
        for file in surfaces.map({ $0.lists[0] }) {
            for (name, switched) in file.switches { before[name] = file.stated[name].map { ($0, switched) } }
        }
        var surviving: [String: Bool] = [:]
        for surface in replacement.surfaces where !before.isEmpty {
            surface.regions.forEachRegion { region in
                if let old = before[region.name], old.stated == region.isEnabled {
                    surviving[region.name] = old.switched
                }
            }
        }
        return surviving
    }
}
