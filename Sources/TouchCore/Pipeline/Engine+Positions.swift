import TouchValues

/// Offsets and values that change with no finger: by request, or because the regions have changed.
extension Engine {
    /// Moves a list. Returns the news, for the caller to send once it has replied. An animation tells its own.
    package func setScroll(
        ofRegion name: String, to offset: Vector, animated: Bool = false, by owner: Owner, at time: Instant
    )
        throws(ChangeError) -> Notice?
    {
        let (surface, index) = try list(withRegion: name, among: lists(visibleTo: owner))
        let list = surface.lists[index]
        guard let content = list.scrolls[name] else {
            throw ChangeError(.contradiction, "region \(name.quoted) has no 'scroll' gesture")
        }
        advance(to: time)
        changeArenas(on: surface, at: time) { $0.endScrolls(of: content) }
        // No length in a region file is larger, and a region that has no size yet has no limit of its own.
        let target = content.restingPoint(near: Vector(x: min(offset.x, 1e9), y: min(offset.y, 1e9)))
        if animated && target != content.offset, let pipeline = pipeline(of: surface, at: time),
            let region = pipeline.layout.region(named: name, of: list.owner), region.isEnabled
        {
            pipeline.changeArena(at: time) { $0.glide(region, to: target) }
            return nil
        }
        move(content, to: target, on: surface, at: time)
        advance(to: time)
        return content.notice(region: name, of: list.owner, on: surface.name)
    }

    /// Sets a control's value. Returns the news, unless a finger has the control.
    package func setValue(ofRegion name: String, to value: Double, by owner: Owner, at time: Instant)
        throws(ChangeError) -> Notice?
    {
        let (surface, index) = try list(withRegion: name, among: lists(visibleTo: owner))
        guard let control = surface.lists[index].values[name] else {
            throw ChangeError(
                .contradiction, "region \(name.quoted) has no value; give it a slider, or a dial with a 'range'")
        }
        advance(to: time)
        return control.set(value) ? control.notice(region: name, of: surface.lists[index].owner, on: surface.name) : nil
    }

    /// Makes a surface's offsets and values suit its regions, and returns the news of each that has changed.
    func fitPositions(on surface: Surface, at time: Instant) -> [Notice] {
        surface.lists.flatMap { fitPositions(of: $0, on: surface, at: time) }
    }

    /// Makes one list's offsets and values suit its regions, and returns the news of each that has changed.
    func fitPositions(of list: RegionList, on surface: Surface, at time: Instant) -> [Notice] {
        // Placing the regions gives them their limits. Without a size, those have to wait for a device.
        if !list.scrolls.isEmpty && pipeline(of: surface, at: time) == nil {
            for content in list.scrolls.values { content.forgetLimits() }
        }
        let moved = list.scrolls.filter { _, content in
            var isMoving = false
            if content.snap != .zero {
                changeArenas(on: surface, at: time) { isMoving = isMoving || $0.isResponsible(for: content) }
            }
            let offset = isMoving ? content.clamped(content.offset) : content.restingPoint(near: content.offset)
            return move(content, to: offset, on: surface, at: time)
        }
        let changed = list.values.filter { name, value in list.index.controls[name].map(value.update) == true }
        return moved.sorted { $0.key < $1.key }.map { $1.notice(region: $0, of: list.owner, on: surface.name) }
            + changed.sorted { $0.key < $1.key }.map { $1.notice(region: $0, of: list.owner, on: surface.name) }
    }

    func changeArenas(
        on surface: Surface, except excluded: DevicePipeline? = nil, at time: Instant, _ change: (Arena) -> Void
    ) {
        for pipeline in allPipelines where pipeline !== excluded && pipeline.surface === surface {
            pipeline.changeArena(at: time, change)
        }
    }

    /// Returns whether the content has moved.
    @discardableResult
    private func move(_ content: ScrollPosition, to offset: Vector, on surface: Surface, at time: Instant) -> Bool {
        guard offset != content.offset else { return false }
        changeArenas(on: surface, at: time) { $0.cancelPresses(on: content) }
        content.offset = offset
        return true
    }
}
