import TouchValues

/// What `Passthrough` asks of the arena about the contacts that it holds.
extension Arena {
    /// A gesture that would take this contact if more fingers landed, unless the contact is already on its way.
    func gatherer(of number: Int) -> Gesture? {
        guard !fingers[number].squaredReach.squareRoot().reaches(layout.metrics.points(Thresholds.committedDistance))
        else { return nil }
        for region in arenaContacts[number]?.regions ?? [] {
            for gesture in layout.gestures(of: region) where gesture.competes && gesture.spec.leader == nil {
                if gesture.spec.fingers.upperBound > freeContacts(for: gesture).count { return gesture }
            }
        }
        return nil
    }

    /// From now on, only observers and simultaneous gestures have this contact.
    func giveUp(_ number: Int, because reason: Phrase) {
        guard let arenaContact = arenaContacts[number] else { return }
        givenUp.insert(number)
        fingers.held.remove(number)
        for run in arenaContact.runs where run.gesture.competes { fail(run, .rival, reason) }
        settle()
    }

    /// Afterwards the contact is claimed or free. A tap that was complete, and only waiting, may still claim it.
    func endRuns(on arenaContact: ArenaContact, because reason: Phrase) {
        for sparesCompleteRuns in [true, false] {
            for run in arenaContact.runs where run.isUndecided && run.gesture.competes {
                if run.isListening || !sparesCompleteRuns { fail(run, .rival, reason) }
            }
            settle()
        }
    }
}
