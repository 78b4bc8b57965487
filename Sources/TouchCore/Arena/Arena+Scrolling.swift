import TouchValues

/// What content that moves does to runs. The content belongs to the surface, so this reaches its other devices too.
extension Arena {
    func scroll(_ scroller: Run, to offset: Vector, sending phase: Phase) {
        guard let content = scroller.gesture.region.scroll else { return }
        let hasMoved = offset != content.offset
        everywhere { arena in
            if phase == .began { arena.endScrolls(of: content) { $0 !== scroller && $0.isScrolling } }
            if hasMoved { arena.cancelPresses(on: content, scrolledBy: scroller) }
        }
        content.offset = offset
        if phase == .ended {
            perform(.end, for: scroller)
        } else if hasMoved || phase == .began {
            scroller.send(phase, to: sink)
        }
    }

    /// Moves a list to an offset as a coast would, with no finger.
    func glide(_ list: Region, to offset: Vector) {
        guard let gesture = layout.gestures(of: list).first(where: \.traits.scrolls) else { return }
        start(gesture, with: ContactSet(), destination: offset)
    }

    /// Stops what coasts under a landing. Returns whether anything was fast enough to be seen moving.
    func stopCoasting(under hit: Region) -> Bool {
        let slow = layout.metrics.points(Thresholds.slowScroll.distance) / Thresholds.slowScroll.time.seconds
        var (hasStopped, wasFast) = (false, false)
        for region in hit.lineage {
            guard let content = region.scroll else { continue }
            everywhere { arena in
                guard arena.endScrolls(of: content, where: \.contacts.isEmpty) else { return }
                announceOffset(of: region)
                if content.snap != .zero && !interrupted.contains(where: { $0 === region }) {
                    interrupted.append(region)
                }
                hasStopped = true
                wasFast = wasFast || content.speed.reaches(slow)
            }
        }
        if hasStopped { settle() }
        return wasFast
    }

    /// Returns whether it has ended any. A finger that was scrolling can do nothing else until it lifts.
    @discardableResult
    func endScrolls(of content: ScrollPosition, where isMeant: (Run) -> Bool = { _ in true }) -> Bool {
        var hasEnded = false
        for run in runs where run.stage == .active && run.gesture.traits.scrolls {
            guard run.gesture.region.scroll === content && isMeant(run) else { continue }
            if run.id == nil {
                run.stage = run.contacts.isEmpty ? .over : .holding
            } else {
                perform(.endAndHold, for: run)
            }
            hasEnded = true
            isUnsettled = true
        }
        return hasEnded
    }

    /// Whether this arena is moving the content, or will bring it to a snap point once its fingers have gone.
    func isResponsible(for content: ScrollPosition) -> Bool {
        interrupted.contains { $0.scroll === content }
            || runs.contains { $0.isScrolling && $0.gesture.region.scroll === content }
    }

    /// Sends the lists that a landing has stopped on to a snap point, once no finger is on them.
    func resumeSnapping() {
        while let index = interrupted.firstIndex(where: \.contacts.isEmpty) {
            let list = interrupted.remove(at: index)
            guard let content = list.scroll, content.restingPoint(near: content.offset) != content.offset else {
                continue
            }
            var isTaken = false
            everywhere { isTaken = isTaken || $0.isResponsible(for: content) }
            if isTaken { continue }
            if list.isEnabled { glide(list, to: content.restingPoint(near: content.offset)) } else { snapAtOnce(list) }
        }
    }

    /// Puts a list that cannot glide on its nearest snap point, and tells clients.
    func snapAtOnce(_ list: Region) {
        if moveToRestingPoint(list) { announceOffset(of: list) }
    }

    /// Returns whether the content has moved.
    @discardableResult func moveToRestingPoint(_ list: Region) -> Bool {
        guard let content = list.scroll, content.snap != .zero,
            case let offset = content.restingPoint(near: content.offset),
            offset != content.offset
        else { return false }
        everywhere { $0.cancelPresses(on: content) }
        content.offset = offset
        return true
    }

    func cancelPresses(on content: ScrollPosition, scrolledBy scroller: Run? = nil) {
        for run in runs where run.needsStillRegion && run.gesture.region.lies(on: content) {
            if let scroller, scroller.fingers.all === fingers && scroller.contacts.overlaps(run.contacts) {
                fail(run, .rival, lostTo: scroller)
            } else {
                fail(run, .moved, Phrase("its row has scrolled"))
            }
        }
    }

    func announceOffset(of list: Region) {
        guard let content = list.scroll, !list.isRemoved else { return }
        sink.send(content.notice(region: list.spec.name, of: list.owner, on: layout.surface), at: now)
    }

    /// For a change from outside this arena's own input. Its claims are decided by a timer that is due at once, since a
    /// winner could otherwise reach back into the arena that is making the change.
    func change(at time: Instant, _ change: (Arena) -> Void) {
        fingers.now = max(now, time)
        change(self)
        if isUnsettled { deadline = now }
    }

    private func everywhere(_ change: (Arena) -> Void) {
        change(self)
        neighbours?(now, change)
    }
}

extension Run {
    /// Whether it is moving its content, or is about to with no finger.
    fileprivate var isScrolling: Bool { gesture.traits.scrolls && stage == .active && (id != nil || contacts.isEmpty) }
}
