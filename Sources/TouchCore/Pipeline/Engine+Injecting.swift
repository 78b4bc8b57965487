import TouchValues

/// Touches that clients send. A surface has a pipeline for them while it needs one, which also places its regions while it
/// has no device.
extension Engine {
    /// Plays a client's touches of one moment.
    package func inject(_ touches: [InjectedTouch], on surface: Surface, by owner: Owner, at time: Instant)
        throws(ChangeError)
    {
        advance(to: time)
        guard let pipeline = injectedPipeline(of: surface, at: time) else { throw Self.noSize(surface) }
        try pipeline.inject(touches, of: owner, at: time)
    }

    package func hasTouches(of owner: Owner) -> Bool {
        injected.contains { $0.injector?.fingers(of: owner).isEmpty == false }
    }

    package func cancelTouches(of owner: Owner, at time: Instant) {
        for pipeline in injected {
            let fingers = pipeline.injector?.fingers(of: owner) ?? []
            try? pipeline.inject(fingers.map { InjectedTouch(.cancel, finger: $0) }, of: owner, at: time)
        }
    }

    /// Tells the gestures of injected touches what the real clock says, so that they know of a stall.
    package func noteClockOfInjectedTouches(_ time: Instant) {
        for pipeline in injected { pipeline.noteClock(time) }
    }

    /// How many repeats the buttons that are held would send if this much time passed.
    package func repeats(within interval: Interval) -> Double {
        allPipelines.reduce(0) { $0 + $1.arena.repeats(within: interval) }
    }

    /// Where a finger would land on the region of this name: the client's own, else the file's, else another client's.
    package func locate(region name: String, for owner: Owner, at time: Instant) throws(ChangeError) -> (
        surface: Surface, point: SurfacePoint, frame: Rect
    ) {
        let all = surfaces.flatMap { surface in surface.lists.indices.reversed().map { (surface, $0) } }
        let (surface, index) = try list(withRegion: name, among: lists(visibleTo: owner) + all)
        guard let layout = pipeline(of: surface, at: time)?.layout else { throw Self.noSize(surface) }
        guard let region = layout.region(named: name, of: surface.lists[index].owner) else {
            throw ChangeError(.contradiction, "the parent of region \(name.quoted) has left the region file")
        }
        return (surface, try layout.landingPoint(on: region), region.frame)
    }

    /// The pipeline whose layout stands for a surface: its first device's, or else that for injected touches.
    @discardableResult package func pipeline(of surface: Surface, at time: Instant) -> DevicePipeline? {
        pipelines.first { $0.surface === surface } ?? injectedPipeline(of: surface, at: time)
    }

    /// Gives a surface's regions to `read`. While the surface has no size, their frames mean nothing.
    package func withLayout<Result>(of surface: Surface, at time: Instant, _ read: (Layout, _ hasSize: Bool) -> Result)
        -> Result
    {
        if let pipeline = pipeline(of: surface, at: time) { return read(pipeline.layout, true) }
        defer { for content in surface.lists.flatMap(\.scrolls.values) { content.forgetLimits() } }
        let layout = Layout(surface.lists, metrics: surface.spec.assumedMetrics)
        return withExtendedLifetime(layout) { read(layout, false) }
    }

    /// Makes the pipelines for injected touches suit the surfaces and devices, and drops those that are not needed.
    func refitInjected(at time: Instant) {
        for pipeline in injected {
            let surface = pipeline.surface
            let isGone = !surfaces.contains { $0 === surface }
            let isUnused = pipeline.isAtRest && pipeline.injector?.isTouched != true
            let metrics = metrics(of: surface)
            let isChanged = metrics != pipeline.layout.metrics || surface.spec.settings != pipeline.settings
            if isGone || metrics == nil || (isUnused && (isChanged || pipelines.contains { $0.surface === surface })) {
                pipeline.stop(because: .reload, at: time)
                injected.removeAll { $0 === pipeline }
            } else if isChanged {
                pipeline.move(to: surface, calibration: nil, injecting: metrics, at: time)
            }
        }
    }

    /// A surface's size, as its first device has it, or else as the file states it.
    package func metrics(of surface: Surface) -> SurfaceMetrics? {
        let stated = surface.spec.settings.geometry.statedSize == nil ? nil : surface.spec.assumedMetrics
        return pipelines.first { $0.surface === surface }?.layout.metrics ?? stated
    }

    private func injectedPipeline(of surface: Surface, at time: Instant) -> DevicePipeline? {
        if let pipeline = injected.first(where: { $0.surface === surface }) { return pipeline }
        guard let metrics = metrics(of: surface) else { return nil }
        var device = DeviceDescription()
        device.name = "Injected touches"
        device.properties = [.direct]
        let pipeline = DevicePipeline(
            id: "injected", device: device, surface: surface, calibration: nil, injecting: metrics, output: output,
            log: log, at: time)
        introduce(pipeline)
        injected.append(pipeline)
        return pipeline
    }

    private static func noSize(_ surface: Surface) -> ChangeError {
        ChangeError(
            .contradiction,
            "surface \(surface.name.quoted) has neither a device nor a 'size'; give it one in the region file")
    }
}
