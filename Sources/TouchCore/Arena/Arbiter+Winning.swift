import TouchValues

/// What a verdict does: runs fail, wait, win, report and end.
extension Arbiter {
    func judge(_ stimulus: Stimulus, _ run: Run) {
        guard run.stage != .over else { return }
        switch run.original.recognizer.judge(stimulus, run, at: now) {
        case .undecided:
            break
        case .changed:
            send(.changed, of: run)
        case .recognized:
            if run.stage == .armed && run.betterFit == nil { recognize(run) }
        case .recognizedForGood:
            guard run.betterFit == nil else { return fail(run, .doesNotFit) }
            run.lastReport = run.original.recognizer.report(run, at: now)
            run.isRecognizedForGood = true
            run.deadline = .never
            recognize(run)
        case .ended:
            trace?.ended(run, at: now)
            send(.ended, of: run)
            run.stage = .over
            isUnsettled = true
        case .failed(let failure):
            fail(run, failure)
        }
    }

    func fail(_ run: Run, _ failure: FailureCause) {
        trace?.failed(run, failure, at: now)
        if run.id != nil && run.stage != .holding { send(.cancelled, of: run, reason: failure.reason) }
        run.stage = .over
        isUnsettled = true
        giveUpRepetition(by: run)
    }

    /// The first to be recognized wins, unless it has to wait. Rank, which is the order of `runs`, settles ties.
    func crownWinners() {
        while true {
            var first: Run?
            for run in runs where run.stage == .waiting && run.recognizedAt < first?.recognizedAt ?? .never {
                if blocker(of: run) == nil { first = run }
            }
            guard let winner = first else { return }
            crown(winner)
        }
    }

    /// A contact that another region's gesture holds is no longer pressing this one.
    func cancelObservers(of winner: Run) {
        for run in runs where run.stage == .active && run.gesture.traits.lifecycle == .observing {
            let isAffected = run.gesture.spec.priority != .simultaneous && run.gesture.region != winner.gesture.region
            if isAffected && run.contacts.overlaps(winner.contacts) { fail(run, .lost) }
        }
    }

    private func recognize(_ run: Run) {
        run.stage = .waiting
        run.recognizedAt = min(run.recognizedAt, now)
        isUnsettled = true
        if let trace, !run.isRecognizedForGood, let rival = blocker(of: run) {
            trace.waiting(run.gesture, for: rival.gesture, at: now)
        }
    }

    private func blocker(of run: Run) -> Run? {
        runs.first {
            $0.isUndecided && $0.gesture.label.type == run.gesture.label.type && $0.rivals(run)
                && $0.gesture.goesBefore(run.gesture)
        }
    }

    private func crown(_ winner: Run) {
        let repeats = winner.gesture.traits.repetition != nil
        let series = repeats ? record(winner) : nil
        for run in runs where run.isUndecided && run.rivals(winner) {
            trace?.blame(winner)
            fail(run, .lost)
        }
        if winner.gesture.competes {
            cancelObservers(of: winner)
            giveUpRepetitions(on: winner.contacts)
        }
        if let series { return awaitRepetition(of: series) }

        trace?.won(winner, at: now)
        switch winner.gesture.traits.lifecycle {
        case .instant, .observing:
            send(.ended, of: winner)
            winner.stage = .over
        case .continuous:
            winner.stage = .active
            send(.began, of: winner)
        case .held:
            send(.ended, of: winner)
            winner.stage = .holding
            armFollowers(of: winner)
        }
    }

    func send(_ phase: Phase, of run: Run, reason: CancelReason? = nil) {
        let gesture = run.original
        let report = (run.isRecognizedForGood ? run.lastReport : nil) ?? gesture.recognizer.report(run, at: now)
        if phase == .changed && report == run.lastReport { return }
        let id = run.id ?? sink.nextID()
        run.id = id
        run.lastReport = report
        sink.send(
            gesture.event(phase, report, fingers: run.fingerCount, id: id, at: now, reason: reason), from: gesture.label
        )
    }
}
