import TouchValues

/// What recognizers' actions do: runs claim, wait, win, report and fail.
extension Arena {
    @inline(__always) func feed(_ input: Input, to run: Run) {
        let action: Action
        (action, run.deadline) = run.recognizer.handle(input)
        if run.deadline < deadline { deadline = run.deadline }
        switch action {
        case .none: break
        case .change: run.send(.changed, to: sink)
        default: perform(action, for: run)
        }
    }

    func perform(_ action: Action, for run: Run) {
        switch action {
        case .none: break
        case .begin: run.send(.began, to: sink)
        case .beginAndClaim(let reason):
            run.send(.began, to: sink)
            enterClaim(of: run, reason)
        case .change: run.send(.changed, to: sink)
        case .claim(let reason): enterClaim(of: run, reason)
        case .claimAfter(let type, let reason): enterClaim(of: run, reason, after: type)
        case .finalClaim(let reason):
            run.finalReport = run.recognizer.report()
            if run.gesture.currentRun === run { run.gesture.currentRun = nil }
            enterClaim(of: run, reason)
        case .end:
            if run.id != nil { trace?.ended(run, at: now) }
            run.send(.ended, to: sink)
            (run.stage, isUnsettled) = (.over, true)
            if run.gesture.traits.scrolls { announceOffset(of: run.gesture.region) }
        case .beginAndEnd:
            run.send(.began, to: sink)
            perform(.end, for: run)
        case .endAndHold:
            trace?.ended(run, at: now)
            run.send(.ended, to: sink)
            run.stage = run.contacts.isEmpty ? .over : .holding
            armFollowers(of: run)
        case .scroll(let offset, let phase): scroll(run, to: offset, sending: phase)
        case .fail(let reason, let phrase): fail(run, reason, phrase)
        }
    }

    /// Ends a run as a failure. Without a phrase or a winner, the explanation is the reason's own word.
    func fail(_ run: Run, _ reason: CancelReason, _ phrase: Phrase? = nil, lostTo winner: Run? = nil) {
        guard run.stage != .over else { return }
        trace?.failed(run, reason, phrase, lostTo: winner, at: now)
        if run.id != nil && run.stage != .holding {
            run.recognizer.cancel()
            if run.gesture.traits.scrolls { moveToRestingPoint(run.gesture.region) }
            run.send(.cancelled, reason: reason, to: sink)
            if run.gesture.traits.scrolls { announceOffset(of: run.gesture.region) }
        }
        (run.stage, isUnsettled) = (.over, true)
    }

    /// The first to claim wins, unless it has to wait for a rival. With `limit`, only claims before it.
    func decideClaims(before limit: Run? = nil) {
        var index = 0
        var lastBlocker: Run?
        while index < claimants.count && claimants[index] !== limit {
            let (run, count) = (claimants[index], claimants.count)
            index += 1
            guard run.stage == .claiming else { continue }
            if let rival = preferredRival(of: run) {
                fail(run, .rival, lostTo: rival)
            } else if let blocker = blocker(of: run, tryingFirst: lastBlocker) {
                lastBlocker = blocker
                trace?.waiting(run, for: blocker, at: now)
                if run.finalReport != nil && run.gesture.competes { reserveContacts(of: run) }
            } else {
                award(run)
                // A gesture that follows the winner may have claimed at once.
                if claimants.count != count { index = 0 }
            }
        }
    }

    /// Cancels other regions' observers of a winner's contacts, which are no longer pressing those regions.
    func cancelObservers(of winner: Run) {
        for arenaContact in winner.arenaContacts where arenaContact.isDown {
            for run in arenaContact.runs
            where run.gesture.traits.isObserver && run.gesture.spec.priority != .simultaneous {
                if run.gesture.region !== winner.gesture.region { fail(run, .rival, lostTo: winner) }
            }
        }
    }

    private func enterClaim(of run: Run, _ reason: Phrase, after type: GestureType? = nil) {
        isUnsettled = true
        run.defersTo = type
        guard run.stage == .armed else { return }
        run.stage = .claiming
        run.claim = (now, reason)
        let place = claimants.partitionPoint { $0.claim?.time == now && $0.gesture.rank > run.gesture.rank }
        claimants.insert(run, at: place)
    }

    private func preferredRival(of run: Run) -> Run? {
        guard let type = run.gesture.traits.yieldsTo else { return nil }
        return run.arenaContacts.first?.runs.first {
            $0.stage == .claiming && $0.gesture.spec.type == type && $0.rivals(run)
        }
    }

    /// The run that a claim has to wait for. Trying the last one first keeps the search from being quadratic.
    private func blocker(of run: Run, tryingFirst likely: Run?) -> Run? {
        guard run.gesture.competes || run.gesture.presses > 1 else { return nil }
        if let likely, run.waits(for: likely),
            run.arenaContacts.contains(where: { own in likely.arenaContacts.contains { $0 === own } })
        {
            return likely
        }
        for arenaContact in run.arenaContacts {
            for other in arenaContact.runs where run.waits(for: other) { return other }
        }
        return nil
    }

    /// A complete gesture that only waits for its own type was recognized first, so no other type may take its contacts.
    private func reserveContacts(of claimant: Run) {
        for arenaContact in claimant.arenaContacts where !arenaContact.isReserved {
            arenaContact.isReserved = true
            for run in arenaContact.runs where run.isUndecided && run.gesture.typeIndex != claimant.gesture.typeIndex {
                if run.rivals(claimant) { fail(run, .rival, lostTo: claimant) }
            }
        }
    }

    private func award(_ winner: Run) {
        var hasDefeated = false
        for arenaContact in winner.arenaContacts where winner.gesture.competes || winner.gesture.presses > 1 {
            for run in arenaContact.runs where run.isUndecided && run.rivals(winner) {
                fail(run, .rival, lostTo: winner)
                hasDefeated = true
            }
            if winner.gesture.competes { arenaContact.isClaimed = true }
        }
        winner.stage = .active
        if winner.gesture.competes {
            holders.append(winner)
            cancelObservers(of: winner)
        }
        // Claims that were waiting for a loser came first, and so do their events.
        if hasDefeated { decideClaims(before: winner) }
        trace?.won(winner, at: now)
        feed(.won, to: winner)
    }
}
