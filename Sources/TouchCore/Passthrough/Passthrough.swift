import TouchValues

/// Holds each contact for as long as a gesture may want it, and then gives it to the gesture or to the twin.
final class Passthrough {
    let model: TwinModel
    let player: TwinPlayer

    private unowned let normalizer: Normalizer
    private let arena: Arena
    private let settings: TwinSettings
    private let isClickpad: Bool
    /// The contacts that are down and held or on the twin, in the order of their landings.
    private var down: [PassingContact] = []
    /// The contacts that are held back, in the order of their landings. Some may have lifted.
    private var held: [PassingContact] = []
    /// The events of the current raw frame that the twin gets as they are.
    private var forwarded: [InputEvent] = []
    private var lastID = 0
    private var lastLanding = Instant.zero
    private var gatherEnd = Instant.never

    init(_ device: DeviceDescription, on surface: SurfaceSpec, _ normalizer: Normalizer, _ arena: Arena) {
        self.normalizer = normalizer
        self.arena = arena
        settings = surface.settings.twin
        model = TwinModel(of: device, on: surface, normalizer.projection)
        player = TwinPlayer(TwinEncoder(model))
        isClickpad = device.properties.contains(.buttonPad)
    }

    var deadline: Instant { min(gatherEnd, player.deadline) }

    // MARK: Input

    /// Without presses, the twin still hears of a button's release, and of a pen that hovers.
    func note(_ events: ArraySlice<InputEvent>, withPresses: Bool) {
        for event in events where forwarded.count < 256 && player.encoder.forwards(event) {
            let isPress = event.type == .key && event.value != 0 && !Key(event.code).isTool
            if withPresses || !isPress { forwarded.append(event) }
        }
    }

    /// Takes a landing for the twin. With an `arenaContact`, it is held while gestures want it.
    func land(_ number: Int, _ contact: Contact, wantedBy arenaContact: ArenaContact?, at time: Instant) {
        lastID += 1
        let passing = PassingContact(
            id: lastID, number: number, contact, model.touch(of: contact, normalizer.state), at: time)
        (passing.arenaContact, passing.neighbours, lastLanding) = (arenaContact, down, time)
        if arenaContact != nil { arena.fingers.held.insert(number) }
        down.append(passing)
        held.append(passing)
    }

    /// Takes a frame's moves, lifts and cancellations.
    func apply(_ frame: borrowing ContactFrame) {
        if !frame.cancelled.isEmpty { cancel(frame.cancelled, at: frame.time) }
        for contact in down {
            if frame.moved.contains(contact.number) {
                let (moved, normalizer) = (frame.contacts[contact.number], normalizer)
                let isKnown = !model.isCopy || normalizer.state.holds(moved.source)
                if isKnown { move(contact, to: model.touch(of: moved, normalizer.state), at: frame.time) }
            }
            guard frame.lifted.contains(contact.number) else { continue }
            contact.isDown = false
            let lift = TwinStep(time: frame.time, change: .lift, contact: contact.id)
            if contact.isOnTwin { player.add(lift) } else { contact.record(lift) }
        }
        if !frame.lifted.isEmpty { down.removeAll { !$0.isDown } }
    }

    /// Ends a raw frame. A copy also carries the values that are no part of a `Contact`, such as a touch's size.
    func endFrame(at time: Instant) {
        let state = normalizer.state
        for contact in down where model.isCopy && state.holds(contact.latest.source) {
            move(contact, to: model.rawTouch(from: contact.latest.source, state), at: time)
        }
        if isClickpad && forwarded.contains(where: { $0.type == .key && Key($0.code) == .left && $0.value == 1 }) {
            takeFingersForClick(at: time)
        }
        decide(at: time)
        let isLive = player.hasCaughtUp(at: time)
        if !forwarded.isEmpty { passForwarded(isLive: isLive, at: time) }
        if isLive { player.add(TwinStep(time: time, change: .report)) }
        player.play(until: time, state)
    }

    private func passForwarded(isLive: Bool, at time: Instant) {
        // A pen has to stay in range until its tip has been played.
        let pen = held.last { $0.isPen && $0.hasRoom }
        for event in forwarded where isLive || event.type != .miscellaneous {
            let step = TwinStep(time: time, change: .forward(event))
            if let pen, event.type == .key { pen.record(step) } else { player.add(step) }
        }
        forwarded.removeAll(keepingCapacity: true)
    }

    /// To be called after anything else that may have changed what gestures want, and at the deadline.
    func update(at time: Instant) {
        decide(at: time)
        player.play(until: time, normalizer.state)
    }

    func cancelAll(at time: Instant) {
        for contact in held { drop(contact, reasonToDrop(contact) ?? "is dropped, since it was cancelled", at: time) }
        (down, held, gatherEnd) = ([], [], .never)
        player.cancelAll(at: time, normalizer.state)
    }

    private func move(_ contact: PassingContact, to touch: TwinTouch, at time: Instant) {
        guard contact.move(to: touch) else { return }
        let step = TwinStep(time: time, change: .move(touch), contact: contact.id)
        guard !contact.isOnTwin else { return player.add(step) }
        let jitter = normalizer.projection.metrics.points(Thresholds.restingJitter)
        contact.record(move: step, to: arena.fingers[contact.number].contact.position, jitter: jitter)
    }

    private func cancel(_ numbers: ContactSet, at time: Instant) {
        let cancelled = down.filter { numbers.contains($0.number) }
        for contact in cancelled where !contact.isOnTwin {
            held.removeAll { $0 === contact }
            drop(contact, "is dropped, since it was cancelled", at: time)
        }
        down.removeAll { numbers.contains($0.number) }
        player.cancel(at: time, normalizer.state) { id in cancelled.contains { $0.id == id } }
    }

    /// A clickpad's button means nothing without the finger that presses it, so the desktop gets that too.
    private func takeFingersForClick(at time: Instant) {
        for number in arena.down where !down.contains(where: { $0.number == number && $0.isOnTwin }) {
            if !down.contains(where: { $0.number == number }) {
                land(number, arena.fingers[number].contact, wantedBy: nil, at: time)
            }
            down.first { $0.number == number }?.arenaContact = nil
            arena.giveUp(number, because: Phrase("its finger has pressed the pad's button"))
        }
    }

    // MARK: Decisions

    private func decide(at time: Instant) {
        gatherEnd = .never
        if !held.isEmpty { arena.advance(to: time) }
        var index = 0
        while index < held.count {
            guard !isWanted(held[index], at: time) else {
                index += 1
                continue
            }
            let contact = held.remove(at: index)
            // The desktop gets contacts in order, and no contact waits for a gesture that it has no part in.
            while index > 0 && reasonToDrop(contact) == nil {
                let earlier = held.removeFirst()
                earlier.arenaContact.map {
                    arena.endRuns(on: $0, because: Phrase("a later contact goes to the desktop"))
                }
                resolve(earlier, at: time)
                index -= 1
            }
            resolve(contact, at: time)
        }
    }

    private func isWanted(_ contact: PassingContact, at time: Instant) -> Bool {
        guard let arenaContact = contact.arenaContact, arenaContact.status != .claimed else { return false }
        if arenaContact.status == .wanted {
            contact.heldFor = arenaContact.runs.first { $0.isUndecided && $0.gesture.competes }?.gesture
            return true
        }
        guard contact.isDown && time < lastLanding + settings.gather, let gesture = arena.gatherer(of: contact.number)
        else { return false }
        (contact.heldFor, gatherEnd) = (gesture, lastLanding + settings.gather)
        return true
    }

    private func reasonToDrop(_ contact: PassingContact) -> StaticString? {
        if contact.arenaContact?.status == .claimed { return "goes to a gesture" }
        return contact.arenaContact?.isUnconfirmed == true && !contact.isDown
            ? "is dropped as part of a split thumb" : nil
    }

    private func resolve(_ contact: PassingContact, at time: Instant) {
        if let reason = reasonToDrop(contact) { return drop(contact, reason, at: time) }
        guard contact.neighbours.count(where: \.isOnTwin) < settings.maxFingers else {
            return drop(contact, "is dropped, since the twin has its 'max_fingers'", at: time)
        }
        if contact.arenaContact != nil && contact.isDown { arena.giveUp(contact.number, because: Phrase("")) }
        arena.trace?.decided(contact, "goes to the desktop", at: time)
        contact.isOnTwin = true
        for var step in contact.takeSteps() {
            step.wasHeld = contact.landedAt < time
            player.add(step)
        }
    }

    private func drop(_ contact: PassingContact, _ fate: StaticString, at time: Instant) {
        arena.trace?.decided(contact, fate, at: time)
        if contact.isDown { arena.fingers.held.remove(contact.number) }
        down.removeAll { $0 === contact }
        for step in contact.takeSteps() where step.contact == 0 { player.add(step) }
    }
}
