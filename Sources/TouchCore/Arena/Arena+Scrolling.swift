import TouchValues

/// What content that moves does to runs. The content belongs to the surface, so this reaches its other devices too.
extension Arena {
    func scroll(_ scroller: Run, to offset: Vector, sending phase: Phase) {
        guard let content = scroller.gesture.region.scroll else { return }
        let hasMoved = offset != content.offset
        everywhere { arena in
            if phase == .began { arena.endScrolls(of: content) { $0 !== scroller } }
            if hasMoved { arena.cancelPresses(on: content, scrolledBy: scroller) }
        }
        content.offset = offset
        if phase == .ended {
            perform(.end, for: scroller)
        } else if hasMoved || phase == .began {
            scroller.send(phase, to: sink)
        }
    }

    /// Stops what coasts under a landing. Returns whether anything did.
    func stopCoasting(under hit: Region) -> Bool {
        var hasStopped = false
        for region in sequence(first: hit, next: { $0.parent }) {
            guard let content = region.scroll else { continue }
            everywhere { arena in
                guard let run = arena.endScrolls(of: content, where: \.contacts.isEmpty) else { return }
                announceOffset(after: run)
                hasStopped = true
            }
        }
        // The scroll that has ended can then be armed again.
        if hasStopped { settle() }
        return hasStopped
    }

    /// Returns one of those that it has ended. A finger that was scrolling can do nothing else until it lifts.
    @discardableResult
    func endScrolls(of content: ScrollPosition, where isMeant: (Run) -> Bool = { _ in true }) -> Run? {
        var ended: Run?
        for run in runs where run.stage == .active && run.gesture.traits.scrolls {
            guard run.gesture.region.scroll === content && isMeant(run) else { continue }
            perform(.endAndHold, for: run)
            (ended, isUnsettled) = (run, true)
        }
        return ended
    }

    func cancelPresses(on content: ScrollPosition, scrolledBy scroller: Run? = nil) {
        for run in runs where run.gesture.traits.isStationary && run.isListening && !run.gesture.isCriticalButton {
            guard run.gesture.region.lies(on: content) else { continue }
            if let scroller, scroller.fingers.all === fingers && scroller.contacts.overlaps(run.contacts) {
                fail(run, .rival, lostTo: scroller)
            } else {
                fail(run, .moved, Phrase("its row has scrolled"))
            }
        }
    }

    func announceOffset(after scroller: Run) {
        let (region, label) = (scroller.gesture.region, scroller.gesture.label)
        guard let content = region.scroll, !region.isRemoved else { return }
        sink.send(content.notice(region: label.region, of: label.owner, on: label.surface), at: now)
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
