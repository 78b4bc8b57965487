import TouchValues

/// Turns one device's raw events into frames of contacts, in points.
package final class Normalizer {
    package let projection: Projection

    private(set) var state: DeviceState
    private var counted: CountedFingers
    private var tracker: ContactTracker
    /// True from lost input to the end of that frame. The frame's values count, but its new touches are no contacts.
    private var isRecovering = false
    private var trustedFrom = Instant.zero
    /// Whether the touch key was down when input was last lost.
    private var wasTouchKeyDown = false
    private var nextTimer = Instant.never
    private var wasPenNear = false
    /// When the touch key last went down.
    private var pressedAt = Instant.zero
    private let stuckAfter: Interval
    private var isPenInRangeElsewhere = false
    private let hasPenPriority: Bool
    private let anonymous: AnonymousContacts?
    private let filters: [ContactFilter]
    private let sink: any ContactSink

    /// `predecessor` is the device's normalizer from before a reload. Its slot values are kept; cancel its contacts first.
    package init(
        _ device: DeviceDescription, projection: Projection, filters: FilterSettings, sink: any ContactSink,
        after predecessor: Normalizer? = nil, onOmission: OmissionHandler? = nil
    ) {
        self.projection = projection
        hasPenPriority = filters.hasPenPriority
        stuckAfter = filters.stuckAfter
        pressedAt = predecessor?.pressedAt ?? .zero
        state = predecessor?.state ?? DeviceState(device)
        counted = predecessor?.counted ?? CountedFingers()
        tracker = ContactTracker(projection: projection, filters: filters, capabilities: state.capabilities)
        anonymous = predecessor?.anonymous ?? (device.contactProtocol == .anonymous ? AnonymousContacts(device) : nil)
        self.filters = filters.chain(to: sink, pointsPerMillimetre: projection.metrics.pointsPerMillimetre)
        self.sink = self.filters.first ?? sink
        tracker.onOmission = onOmission
        tracker.repair = predecessor?.repair
        anonymous?.onOmission = onOmission
        for filter in self.filters { filter.onOmission = onOmission }
    }

    var repair: (any PositionRepair)? {
        get { tracker.repair }
        set { tracker.repair = newValue }
    }

    /// When `fireNextTimer()` next has work to do.
    package var deadline: Instant { nextTimer }

    /// How many touches were ignored for being far outside the axes, and how many for that or for being too brief.
    package var outOfRange: Int { tracker.ghosts }
    package var ghosts: Int { filters.reduce(outOfRange) { $0 + $1.ghosts } }

    /// Whether the device reports anything on or near it, contact or not, or a button that is held.
    package var isTouched: Bool { state.isTouchKeyDown || state.isButtonDown || state.slots.contains { $0.isLive } }

    /// Whether anything is on or near the device that has been there for less than `stuck_after`.
    func isNewlyTouched(at time: Instant) -> Bool {
        state.isButtonDown || (state.isTouchKeyDown && time < pressedAt + stuckAfter)
            || state.slots.contains { $0.isLive && time < $0.since + stuckAfter }
    }

    /// The places of the touches that have lasted for `stuck_after`, and are no contacts since they were down when the
    /// device was opened or have been cancelled.
    func stuckTouches(at time: Instant) -> [SurfacePoint] {
        state.slots.filter { $0.isLive && $0.status == .ignored && time >= $0.since + stuckAfter }
            .map { projection.point($0.position) }
    }

    /// Whether this device has a pen in range that makes fingers palms.
    package var isSuppressingFingers: Bool { hasPenPriority && state.isAnyPenInRange }

    /// Takes note of the pens on the surface's other devices.
    package func setPenInRangeElsewhere(_ isInRange: Bool, at time: Instant) {
        isPenInRangeElsewhere = isInRange
        guard isInRange else { return }
        tracker.takesFingersForPalms = true
        tracker.cancelPalms(&state, at: time)
        deliver()
    }

    /// Takes the state in which a device was found. Fingers that are already down are not contacts.
    package func seed(with events: [InputEvent], at time: Instant) {
        isRecovering = true
        pressedAt = time
        for event in events { consume(event) }
        counted.update(&state)
        tracker.judge(&state, at: time, ignoringNew: true)
        if state.isTouchKeyDown { anonymous?.discardFrame(at: time) }
        state.endFrame()
        isRecovering = false
    }

    /// Takes any event but `SYN_REPORT` and `SYN_DROPPED`, which end a frame.
    @inline(__always) package func consume(_ event: InputEvent) {
        if event.type == .absolute {
            let axis = Axis(event.code)
            if anonymous == nil || !axis.isPerContact {
                state.set(axis, to: event.value)
            } else {
                anonymous?.set(axis, to: event.value)
            }
        } else if event.type == .key {
            state.set(Key(event.code), to: event.value)
        } else if event.is(.contactReport) {
            anonymous?.endContact()
        }
    }

    /// Takes events up to the first `SYN_REPORT` or `SYN_DROPPED`, and returns the index of that.
    package func consumeFrame(_ events: ArraySlice<InputEvent>, from start: Int) -> Int {
        for index in start..<events.endIndex {
            let event = events[index]
            if event.is(.report) || event.is(.dropped) { return index }
            consume(event)
        }
        return events.endIndex
    }

    /// Ends a frame of releases that the kernel made up. No finger has lifted, so their contacts are cancelled.
    package func endMadeUpFrame(at time: Instant) {
        cancelFingersDown(because: .deviceRemoved, at: time)
        trustedFrom = max(trustedFrom, time.past(.zero))
        endFrame(at: time)
    }

    package func endFrame(at time: Instant) {
        let isDoubtful = anonymous.map { placeAnonymousContacts(of: $0, at: time) } ?? false
        let ignoresNew = isRecovering || isDoubtful || time < trustedFrom
        if state.didPress { pressedAt = time }
        repair?.complete(&state)
        if state.capabilities.hasUnslottedTouches {
            counted.update(&state)
            if tracker.onOmission != nil { noteUnslottedOmissions(at: time) }
        }
        counted.mayHaveMissedRelease = counted.mayHaveMissedRelease || isRecovering
        if hasPenPriority { tracker.takesFingersForPalms = isPenInRangeElsewhere || state.isAnyPenInRange }
        if let repair {
            repair.update(state, tracker, at: time)
            if repair.deadline <= time { landRepaired(at: time) }
        }
        tracker.judge(&state, at: time, ignoringNew: ignoresNew)
        if repair != nil { findDeadline() }
        state.endFrame()
        isRecovering = false
        deliver()
    }

    /// Input was lost, so no contact lands in the rest of this frame, or before `time`.
    package func distrustInput(before time: Instant = .zero) {
        (isRecovering, trustedFrom, wasTouchKeyDown) = (true, max(trustedFrom, time), state.isTouchKeyDown)
    }

    package func cancelAll(because reason: CancelReason, at time: Instant) {
        cancelFingersDown(because: reason, at: time)
        for filter in filters { filter.cancelRemaining(because: reason, at: time) }
        findDeadline()
    }

    /// Cancels the contacts that the device has down. A lift that a filter is holding back still counts.
    package func cancelFingersDown(because reason: CancelReason, at time: Instant) {
        tracker.cancelAll(&state, because: reason, at: time)
        deliver()
        findDeadline()
    }

    /// Runs the earliest timer, at its own time.
    package func fireNextTimer() {
        if repair?.deadline == nextTimer { return landRepaired(at: nextTimer) }
        filters.min { $0.deadline < $1.deadline }?.fireTimers()
        findDeadline()
    }

    /// Explains the touches that never get a slot, which the tracker does not see.
    private func noteUnslottedOmissions(at time: Instant) {
        if state.isPenNear && !wasPenNear && !state.isTouchKeyDown { tracker.onOmission?(.hoveringPen, time) }
        wasPenNear = state.isPenNear
        let isSingle = state.capabilities.contactProtocol == .single
        if isSingle && state.didPress && !state.isTouchKeyDown { tracker.onOmission?(.withinOneFrame, time) }
    }

    private func landRepaired(at time: Instant) {
        tracker.begin(at: time)
        repair?.land(&state, &tracker, at: time)
        deliver()
        tracker.moveRepaired()
        deliver()
        findDeadline()
    }

    /// Puts protocol A's list into slots. Returns true if the new contacts may have been down for some time.
    private func placeAnonymousContacts(of anonymous: AnonymousContacts, at time: Instant) -> Bool {
        guard isRecovering else { return anonymous.endFrame(at: time, &state) }
        anonymous.discardFrame(at: time)
        // The empty list that lifts the contacts was lost, and the device sends no other before the next touch.
        if wasTouchKeyDown && !state.isTouchKeyDown { anonymous.removeAll(from: &state) }
        return true
    }

    private func deliver() {
        guard !tracker.frame.isEmpty else { return }
        sink.receive(tracker.frame)
        if !filters.isEmpty { findDeadline() }
    }

    private func findDeadline() {
        nextTimer = filters.reduce(repair?.deadline ?? .never) { min($0, $1.deadline) }
    }
}
