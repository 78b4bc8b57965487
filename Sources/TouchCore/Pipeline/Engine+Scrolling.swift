import TouchValues

/// Offsets that change with no finger: by request, or because the content has shrunk.
extension Engine {
    /// Returns the news, for the caller to send once it has replied.
    package func setScroll(ofRegion name: String, to offset: Vector, by owner: Owner, at time: Instant)
        throws(ChangeError) -> Notice
    {
        let (surface, index) = try list(withRegion: name, among: lists(visibleTo: owner))
        guard let content = surface.lists[index].scrolls[name] else {
            throw ChangeError(.contradiction, "region \(name.quoted) has no 'scroll' gesture")
        }
        advance(to: time)
        changeArenas(on: surface, at: time) { $0.endScrolls(of: content) }
        // No length in a region file is larger, and a region that has no size yet has no limit of its own.
        move(content, to: Vector(x: min(offset.x, 1e9), y: min(offset.y, 1e9)), on: surface, at: time)
        advance(to: time)
        return content.notice(region: name, of: surface.lists[index].owner, on: surface.name)
    }

    /// Returns the news of each offset that has changed.
    func clampOffsets(of owner: Owner, at time: Instant) -> [Notice] {
        surfaces.flatMap { surface in
            surface.lists.filter { $0.owner == owner }.flatMap { clampOffsets(of: $0, on: surface, at: time) }
        }
    }

    func clampOffsets(of list: RegionList, on surface: Surface, at time: Instant) -> [Notice] {
        let hasDevice = pipelines.contains { $0.surface === surface }
        if !list.scrolls.isEmpty && !hasDevice {
            // Placing the regions gives them their limits. Without a size, those have to wait for a device.
            if surface.spec.settings.geometry.statedSize != nil {
                _ = Layout([list], metrics: surface.spec.assumedMetrics)
            } else {
                for content in list.scrolls.values { content.limit = ScrollPosition().limit }
            }
        }
        return list.scrolls.filter { move($0.value, to: $0.value.offset, on: surface, at: time) }
            .sorted { $0.key < $1.key }.map { $0.value.notice(region: $0.key, of: list.owner, on: surface.name) }
    }

    func changeArenas(
        on surface: Surface, except excluded: DevicePipeline? = nil, at time: Instant, _ change: (Arena) -> Void
    ) {
        for pipeline in pipelines where pipeline !== excluded && pipeline.surface === surface {
            pipeline.changeArena(at: time, change)
        }
    }

    /// Returns whether the content has moved.
    @discardableResult
    private func move(_ content: ScrollPosition, to offset: Vector, on surface: Surface, at time: Instant) -> Bool {
        guard content.clamped(offset) != content.offset else { return false }
        changeArenas(on: surface, at: time) { $0.cancelPresses(on: content) }
        content.offset = content.clamped(offset)
        return true
    }
}
