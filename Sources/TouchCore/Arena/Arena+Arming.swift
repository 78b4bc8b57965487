import TouchValues

/// What a landing does: runs under way take the finger or make way for it, and idle gestures are armed.
extension Arena {
    /// The result tells whether the contact is claimed, still wanted or free, for as long as the caller keeps it.
    @discardableResult
    package func land(_ number: Int, _ contact: Contact, on region: Region, mayBeSplitThumb: Bool = false)
        -> ArenaContact
    {
        fingers.land(number, contact)
        let arenaContact = makeArenaContact()
        down.insert(number)
        arenaContacts[number] = arenaContact
        var next: Region? = region
        while let region = next {
            arenaContact.regions.append(region)
            region.contacts.insert(number)
            next = parent(of: region)
        }
        if stopCoasting(under: region) && !region.isCritical {
            scrollOnly.insert(number)
            arenaContact.isClaimed = true
            trace?.note("contact \(number) has stopped coasting content, and can only scroll", at: now)
        }
        guard mayBeSplitThumb && !region.isCritical else {
            admit(number, arenaContact) { _ in true }
            return arenaContact
        }
        unconfirmed.insert(number)
        arenaContact.isUnconfirmed = true
        trace?.mayBeSplitThumb(number, at: now)
        arm(for: number, arenaContact, where: \.hearsSplitThumbs)
        settle()
        return arenaContact
    }

    func confirmationTime(of number: Int) -> Instant { fingers[number].landedAt + Thresholds.splitThumbTime }

    /// Lets all gestures hear of the contacts that have lasted too long to be split thumbs.
    func confirmContacts() {
        for number in unconfirmed where confirmationTime(of: number) <= now {
            unconfirmed.remove(number)
            guard let arenaContact = arenaContacts[number] else { continue }
            arenaContact.isUnconfirmed = false
            admit(number, arenaContact) { !$0.hearsSplitThumbs }
        }
    }

    /// Arms the gestures whose `after` names the one that has just ended.
    func armFollowers(of leader: Run) {
        guard leader.finalReport == nil else { return }
        for gesture in layout.gestures(of: leader.gesture.region) where leader.gesture.leads(gesture) {
            let areFree = !leader.contacts.overlaps(contactsHeld(against: gesture))
            let isIdle = gesture.spec.isMultitouch || gesture.currentRun?.stage ?? .over == .over
            if areFree && isIdle && gesture.spec.fingers.contains(leader.contacts.count) {
                start(gesture, with: leader.contacts)
            }
        }
    }

    private func makeArenaContact() -> ArenaContact {
        guard var arenaContact = spareContacts.popLast(), isKnownUniquelyReferenced(&arenaContact) else {
            return ArenaContact()
        }
        arenaContact.reset()
        return arenaContact
    }

    private func admit(_ number: Int, _ arenaContact: ArenaContact, arming isWanted: (Gesture) -> Bool) {
        for run in runs where run.gesture.mayTakeMore && run.gesture.region.contacts.contains(number) {
            concerned.append(run)
        }
        for run in concerned where run.stage == .active || run.stage == .holding { offer(number, toWinner: run) }
        for run in concerned where run.isUndecided && run.isListening {
            if run.isBetweenPresses { offer(nextPress: number, to: run) } else { offer(number, toUndecided: run) }
        }
        concerned.removeAll(keepingCapacity: true)
        arm(for: number, arenaContact, where: isWanted)
        for run in holders where run.stage != .over && run.contacts.contains(number) { cancelObservers(of: run) }
        shareMotions(among: arenaContact.runs)
        failOvertakenRuns(by: number)
        if isUnsettled { settle() }
    }

    // MARK: Runs under way

    /// The contacts in a gesture's region that no rival holds.
    func freeContacts(for gesture: Gesture) -> ContactSet {
        let known =
            gesture.hearsSplitThumbs ? gesture.region.contacts : gesture.region.contacts.subtracting(unconfirmed)
        return known.subtracting(
            contactsHeld(against: gesture).union(gesture.traits.scrolls ? ContactSet() : scrollOnly))
    }

    private func contactsHeld(against gesture: Gesture) -> ContactSet {
        var held = gesture.competes ? givenUp : ContactSet()
        for run in holders where run.stage != .over && run.gesture.rivals(gesture) { held = held.union(run.contacts) }
        return held
    }

    private func concerns(_ number: Int, _ run: Run) -> Bool {
        !run.gesture.followsOneContact && freeContacts(for: run.gesture).contains(number)
    }

    private func offer(_ number: Int, toWinner run: Run) {
        guard run.finalReport == nil && concerns(number, run) else { return }
        if run.stage == .active && run.contacts.count < run.gesture.spec.fingers.upperBound {
            enter(run, for: number)
            if run.gesture.competes { arenaContacts[number]?.isClaimed = true }
            feed(.landed, to: run)
        } else if run.gesture.competes && hasRival(takingMoreThan: run) {
            fail(run, .fingers, Phrase("made way for a gesture of more fingers"))
        }
    }

    private func offer(_ number: Int, toUndecided run: Run) {
        guard concerns(number, run) else { return }
        let limit = run.gesture.spec.fingers.upperBound
        guard run.contacts.count < limit else {
            return perform(.failFingers(run.contacts.count + 1, limit: limit), for: run)
        }
        enter(run, for: number)
        feed(.landed, to: run)
    }

    private func offer(nextPress number: Int, to run: Run) {
        let gesture = run.gesture
        let free = freeContacts(for: gesture)
        let contacts = gesture.spec.isMultitouch ? ContactSet(only: number) : free
        let isUsable = free.contains(number) && hasPosition(contacts, for: gesture)
        if gesture.spec.isMultitouch && !(isUsable && run.recognizer.wantsNextPress(fingers[number].landing)) { return }
        guard isUsable else { return fail(run, .rival, Phrase("it cannot have the next contact")) }
        for number in contacts { enter(run, for: number) }
        furtherPresses += 1
        feed(.landed, to: run)
        if run.isUndecided { gesture.continuedRun = run }
    }

    private func hasRival(takingMoreThan run: Run) -> Bool {
        var next: Region? = run.gesture.region
        while let region = next {
            for gesture in layout.gestures(of: region)
            where gesture.competes && gesture !== run.gesture && !gesture.goes(with: run.gesture) {
                if gesture.spec.leader == nil && gesture.spec.fingers.upperBound > run.contacts.count { return true }
            }
            next = parent(of: region)
        }
        return false
    }

    /// Fails the runs that have to stop waiting for their next press, to keep events in order. Say that a page's tap waits
    /// for a child's double tap, and the next finger lands on the page alone. That second tap would be reported first.
    private func failOvertakenRuns(by number: Int) {
        for claimant in claimants where claimant.stage == .claiming && !claimant.gesture.spec.isMultitouch {
            guard claimant.gesture.currentRun?.contacts.contains(number) == true else { continue }
            for arenaContact in claimant.arenaContacts {
                for run in arenaContact.runs where run.isBetweenPresses && claimant.waits(for: run) {
                    fail(run, .rival, Phrase("the next press of a gesture that waits for it was elsewhere"))
                }
            }
        }
    }

    /// Tells rivals of several fingers, and a list that the latest of them is on, which kinds of motion they compete with.
    private func shareMotions(among runs: [Run]) {
        func motion(of run: Run) -> MotionKind? {
            run.isUndecided && run.gesture.competes && run.contacts.count > 1 ? run.gesture.traits.motion : nil
        }
        var kinds = MotionKinds()
        var hasCompanions = false
        for run in runs {
            guard let kind = motion(of: run) else { continue }
            kinds.insert(kind)
            hasCompanions = hasCompanions || !run.gesture.spec.companions.isEmpty
        }
        let byKind = hasCompanions ? Dictionary(grouping: runs, by: motion) : [:]
        for run in runs where !kinds.isEmpty {
            if run.gesture.traits.scrolls { run.fingers.rivalMotions = kinds }
            guard let own = motion(of: run) else { continue }
            if hasCompanions {
                for (kind, peers) in byKind where peers.contains(where: { !$0.gesture.goes(with: run.gesture) }) {
                    if let kind { run.fingers.rivalMotions.insert(kind) }
                }
            } else {
                run.fingers.rivalMotions.formUnion(kinds)
            }
            run.fingers.rivalMotions.remove(own)
        }
    }

    // MARK: Idle gestures

    private func arm(for number: Int, _ arenaContact: ArenaContact, where isWanted: (Gesture) -> Bool) {
        var innermost: Region?
        for region in arenaContact.regions {
            for gesture in layout.gestures(of: region) where gesture.spec.leader == nil && isWanted(gesture) {
                if gesture.traits.isInnermostOnly && gesture.competes {
                    innermost = innermost ?? region
                    guard innermost === region else { continue }
                }
                if gesture.traits.scrolls || !scrollOnly.contains(number) { arm(gesture, for: number) }
            }
        }
    }

    private func arm(_ gesture: Gesture, for number: Int) {
        // A run that this very landing has ended is still the current one, so the gesture does not start over at once.
        guard gesture.spec.isMultitouch || gesture.traits.scrolls || gesture.currentRun == nil else { return }
        let free = freeContacts(for: gesture)
        let contacts = gesture.followsOneContact ? ContactSet(only: number) : free
        guard free.contains(number) && gesture.spec.fingers.contains(contacts.count) else {
            trace?.notArmed(gesture, freeFingers: free.contains(number) ? contacts.count : nil, at: now)
            return
        }
        if hasPosition(contacts, for: gesture) { start(gesture, with: contacts) }
    }

    /// False if every contact's position is a guess, and the gesture depends on where they are, as a tap does.
    private func hasPosition(_ contacts: ContactSet, for gesture: Gesture) -> Bool {
        !contacts.subtracting(fingers.estimated).isEmpty || gesture.traits.motion == .travel
            || gesture.traits.isObserver
    }

    /// Starts a run. One with a `destination` has no contacts, and so needs no claim.
    func start(_ gesture: Gesture, with contacts: ContactSet, destination: Vector? = nil) {
        let spare = spareRuns[gesture.typeIndex].popLast()
        let group = spare?.fingers ?? FingerGroup(fingers)
        group.reset(limits: gesture.spec.fingers)
        for number in contacts { group.add(number) }
        let origin = layout.origin(of: gesture.spec.space, for: gesture.region)
        let run = gesture.spec.options.makeRun(
            RunStart(
                gesture: gesture, fingers: group, metrics: layout.metrics, origin: origin, spare: spare,
                destination: destination))

        for number in contacts { enter(run, for: number) }
        run.seniority = gesture.presses > 1 ? furtherPresses : .max
        if let earlier = gesture.continuedRun, earlier.isUndecided && earlier.contacts.overlaps(contacts) {
            run.recognizer.overlap(earlier.recognizer)
        }
        if gesture.traits.isObserver || destination != nil { run.stage = .active }
        gesture.currentRun = run
        runs.insert(run, at: runs.partitionPoint { $0.gesture.rank > gesture.rank })
        trace?.armed(run, at: now)
        feed(.landed, to: run)
        if gesture.traits.isAnnounced && run.isUndecided { run.send(.began, to: sink) }
    }

    private func enter(_ run: Run, for number: Int) {
        guard let arenaContact = arenaContacts[number] else { return }
        if !run.contacts.contains(number) { run.fingers.add(number) }
        run.arenaContacts.append(arenaContact)
        arenaContact.runs.append(run)
        if run.gesture.isCriticalButton { arenaContact.isClaimed = true }
    }
}
