import TouchValues

/// Gestures that count repetitions. A success goes into a series, which stays open while a higher count could use it.
extension Arbiter {
    /// Enters a success in its series, for the winner and for every rival that would have had it too.
    func record(_ winner: Run) -> Series {
        func claims(_ run: Run) -> Bool {
            run === winner || (run.stage == .waiting && run.gesture.traits.repetition != nil && run.rivals(winner))
        }
        func isFulfilled(_ hopeful: Series.Hopeful) -> Bool {
            hopeful.run.map(claims) ?? false
        }
        let continued = openSeries.first { $0.hopefuls.contains(where: isFulfilled) }
        continued?.hopefuls.removeAll { !isFulfilled($0) }
        giveUp { series, hopeful in series !== continued && hopeful.run.map(claims) ?? false }
        let series = continued ?? spareSeries.popLast() ?? Series()
        if continued == nil { openSeries.append(series) }

        for run in runs where claims(run) {
            let report = run.lastReport ?? run.original.recognizer.report(run, at: now)
            series.claims.append(
                Series.Claim(
                    step: series.length, gesture: run.original, report: report, fingers: run.fingerCount,
                    landedAt: run.firstLanding, liftedAt: now))
            if continued == nil {
                series.hopefuls.append(
                    Series.Hopeful(
                        gesture: run.gesture, deadline: .never, start: report.position, fingers: run.fingerCount))
            }
            run.stage = .over
        }
        series.length += 1
        for index in series.hopefuls.indices {
            series.hopefuls[index].run = nil
            series.hopefuls[index].gathered = ContactSet()
        }
        return series
    }

    /// Waits for one more repetition, if any gesture wants one.
    func awaitRepetition(of series: Series) {
        series.hopefuls.removeAll { $0.gesture.traits.repetition?.count ?? 0 <= series.length }
        for index in series.hopefuls.indices {
            let gesture = series.hopefuls[index].gesture
            series.hopefuls[index].deadline = now.past(gesture.traits.repetition?.maxInterval ?? .zero)
            trace?.counted(series.length, for: gesture, at: now)
        }
        if series.hopefuls.isEmpty { close(series) }
    }

    /// A new contact carries a series on, ends it, or has nothing to do with it.
    func continueSeries(with number: Int) {
        guard !openSeries.isEmpty else { return }
        for series in openSeries {
            for index in series.hopefuls.indices {
                series.hopefuls[index] = advanced(series.hopefuls[index], by: number)
            }
            let goesOn = series.hopefuls.contains { $0.run?.contacts.contains(number) ?? $0.gathered.contains(number) }
            // Otherwise this touch could be reported before the taps that came first.
            let isOvertaken =
                !goesOn
                && series.claims.contains { claim in
                    !claim.gesture.spec.isMultitouch
                        && runs.contains { $0.original === claim.gesture && $0.contacts.contains(number) }
                }
            if isOvertaken { series.hopefuls.removeAll(keepingCapacity: true) }
        }
        expireSeries()
    }

    func expireSeries() { giveUp { _, hopeful in hopeful.deadline <= now } }

    func giveUpRepetition(by run: Run) { giveUp { _, hopeful in hopeful.run === run } }

    /// For contacts that have gone, or been won, before enough had gathered.
    func giveUpRepetitions(on contacts: ContactSet) {
        giveUp { _, hopeful in hopeful.run == nil && hopeful.gathered.overlaps(contacts) }
    }

    func close(_ series: Series) {
        series.handOut { claim in
            trace?.delivered(claim.gesture, at: now)
            let event = claim.gesture.event(.ended, claim.report, fingers: claim.fingers, id: sink.nextID(), at: now)
            sink.send(event, from: claim.gesture.label)
        }
        series.reset()
        openSeries.removeAll { $0 === series }
        spareSeries.append(series)
    }

    /// Removes hopefuls, and closes each series that has none left.
    func giveUp(where isLost: (Series, Series.Hopeful) -> Bool) {
        var index = 0
        while index < openSeries.count {
            let series = openSeries[index]
            series.hopefuls.removeAll { isLost(series, $0) }
            if series.hopefuls.isEmpty { close(series) } else { index += 1 }
        }
    }

    /// The hopeful after a landing. One that has lost its chance comes back with its deadline passed.
    private func advanced(_ hopeful: Series.Hopeful, by number: Int) -> Series.Hopeful {
        let gesture = hopeful.gesture
        guard membership.contacts(in: gesture.region).contains(number), let repetition = gesture.traits.repetition
        else {
            return hopeful
        }
        var next = hopeful
        let run = runs.first { $0.gesture === gesture && $0.isUndecided && $0.contacts.contains(number) }
        let distance = run.map { ($0.landingCentroid - hopeful.start).length } ?? 0
        let isTooFar = run?.fingerCount == hopeful.fingers && distance.exceeds(repetition.maxSpread)

        if gesture.spec.isMultitouch {
            let isTaken = openSeries.contains { $0.hopefuls.contains { $0.run === run } }
            if hopeful.run == nil && run != nil && !isTooFar && !isTaken { (next.run, next.deadline) = (run, .never) }
        } else if let run, !isTooFar {
            (next.run, next.deadline) = (run, .never)
        } else if run == nil && (1..<max(hopeful.fingers, 1)).contains(freeContacts(for: gesture).count) {
            if next.gathered.isEmpty { next.deadline = now.past(repetition.maxInterval) }
            next.gathered.insert(number)
        } else {
            if isTooFar { trace?.tooFar(distance, for: gesture, at: now) }
            next.deadline = now
        }
        return next
    }
}
