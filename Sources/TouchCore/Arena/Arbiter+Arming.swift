import TouchValues

/// What a landing does: gestures under way take the finger or make way for it, and idle ones are armed.
extension Arbiter {
    package func land(_ number: Int, _ contact: Contact, on region: Int, mayBeSplitThumb: Bool) {
        fingers.land(number, contact, at: now)
        // The number may once have been that of another contact.
        for run in runs { run.claimed.remove(number) }
        var next: Int? = region
        while let index = next {
            membership.add(number, to: index)
            next = layout.regions[index].parent
        }
        guard mayBeSplitThumb else { return admit(number) { _ in true } }
        unconfirmed.insert(number)
        trace?.mayBeSplitThumb(number, at: now)
        arm(for: number) { $0.traits.lifecycle == .observing }
        settle()
    }

    /// Whether a contact that lands at `position` may be part of `other`, which has been down for `age`.
    package func mayBeSplitThumb(at position: SurfacePoint, beside other: SurfacePoint, age: Interval) -> Bool {
        age >= Thresholds.splitThumbAge
            && !(position - other).length.exceeds(layout.metrics.points(Thresholds.splitThumbDistance))
    }

    func confirmationTime(of number: Int) -> Instant { fingers[number].landedAt + Thresholds.splitThumbTime }

    /// Lets the competing gestures hear of the contacts that have lasted too long to be split thumbs.
    func confirmContacts() {
        for number in unconfirmed where confirmationTime(of: number) <= now {
            unconfirmed.remove(number)
            admit(number) { $0.traits.lifecycle != .observing }
        }
    }

    private func admit(_ number: Int, arming isWanted: (Gesture) -> Bool) {
        for run in runs where run.stage == .active || run.stage == .holding { offer(number, toWinner: run) }
        for run in runs where run.isUndecided { offer(number, toArmed: run) }
        arm(for: number, where: isWanted)
        for run in runs where run.holdsContacts && run.contacts.contains(number) { cancelObservers(of: run) }
        noteContests()
        continueSeries(with: number)
        settle()
    }

    private func arm(for number: Int, where isWanted: (Gesture) -> Bool) {
        for index in membership.regions(of: number) {
            for gesture in layout.gestures(of: index) where gesture.spec.leader == nil && isWanted(gesture) {
                arm(gesture, for: number)
            }
        }
    }

    /// Arms the gestures that were waiting for `leader` to succeed.
    func armFollowers(of leader: Run) {
        for gesture in layout.gestures(of: leader.gesture.region) where leader.gesture.leads(gesture) {
            let free = leader.contacts.subtracting(contactsHeld(against: gesture))
            let isBusy = !gesture.spec.isMultitouch && runs.contains { $0.gesture === gesture && $0.stage != .over }
            if free == leader.contacts && gesture.spec.fingers.contains(free.count) && !leader.isRecognizedForGood
                && !isBusy
            {
                start(gesture, with: free)
            }
        }
    }

    /// The contacts in a gesture's region that no rival holds.
    func freeContacts(for gesture: Gesture) -> ContactSet {
        let hidden = gesture.traits.lifecycle == .observing ? ContactSet() : unconfirmed
        return membership.contacts(in: gesture.region).subtracting(contactsHeld(against: gesture).union(hidden))
    }

    private func contactsHeld(against gesture: Gesture) -> ContactSet {
        var held = ContactSet()
        for run in runs where run.holdsContacts && run.gesture.rivals(gesture) { held = held.union(run.contacts) }
        return held
    }

    private func isConcerned(_ run: Run, with number: Int) -> Bool {
        !run.gesture.spec.isMultitouch && run.gesture.traits.lifecycle != .observing && !run.isRecognizedForGood
            && freeContacts(for: run.gesture).contains(number)
    }

    private func offer(_ number: Int, toWinner run: Run) {
        guard isConcerned(run, with: number) else { return }
        if run.fingerCount < run.gesture.spec.fingers.upperBound {
            run.take(number)
        } else if run.holdsContacts && hasGesture(takingMoreThan: run.fingerCount, around: run.gesture.region) {
            fail(run, .madeWay)
        }
    }

    private func offer(_ number: Int, toArmed run: Run) {
        guard isConcerned(run, with: number) else { return }
        let limit = run.gesture.spec.fingers.upperBound
        guard run.fingerCount < limit else { return fail(run, .tooManyFingers(run.fingerCount + 1, limit: limit)) }
        run.take(number)
        judge(.landed, run)
    }

    private func hasGesture(takingMoreThan count: Int, around region: Int) -> Bool {
        var next: Int? = region
        while let index = next {
            for gesture in layout.gestures(of: index) where gesture.competes && gesture.spec.leader == nil {
                if gesture.spec.fingers.upperBound > count { return true }
            }
            next = layout.regions[index].parent
        }
        return false
    }

    private func arm(_ gesture: Gesture, for number: Int) {
        // A run that this very landing has ended still counts, so that it does not start over at once.
        guard gesture.spec.isMultitouch || !runs.contains(where: { $0.gesture === gesture && !$0.isRecognizedForGood })
        else {
            return
        }
        let free = freeContacts(for: gesture)
        let isAlone = gesture.spec.isMultitouch || gesture.traits.lifecycle == .observing
        let contacts = isAlone ? ContactSet(only: number) : free
        // A guessed position must press nothing, but it may be one more finger of a gesture that has a true one.
        let needsPosition = gesture.traits.measure != .travel && gesture.traits.lifecycle != .observing
        if needsPosition && contacts.subtracting(fingers.estimated).isEmpty && !contacts.isEmpty { return }
        if free.contains(number) && gesture.spec.fingers.contains(contacts.count) {
            start(gesture, with: contacts)
        } else {
            trace?.notArmed(gesture, freeFingers: free.contains(number) ? contacts.count : nil, at: now)
        }
    }

    private func start(_ gesture: Gesture, with contacts: ContactSet) {
        let run = spareRuns.popLast() ?? Run(gesture, fingers: fingers)
        run.arm(gesture, with: contacts, at: now)
        runs.insert(run, at: runs.firstIndex { $0.gesture.rank > gesture.rank } ?? runs.count)
        trace?.armed(run, at: now)
        switch gesture.traits.lifecycle {
        case .observing:
            run.stage = .active
            send(.began, of: run)
        case .held:
            send(.began, of: run)
        case .instant, .continuous:
            break
        }
        judge(.landed, run)
    }

    /// Rivals of several fingers remember each other's measure, which counts even after one of them has failed.
    private func noteContests() {
        for run in runs where run.isUndecided && run.fingerCount > 1 && run.gesture.traits.measure != nil {
            for rival in runs where rival.isUndecided && rival.fingerCount > 1 && rival.rivals(run) {
                if let measure = rival.gesture.traits.measure { run.contest(measure) }
            }
        }
    }
}
