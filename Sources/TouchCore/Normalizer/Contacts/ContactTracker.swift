import TouchValues

/// Judges the slots at the end of each frame: which contacts landed, moved, lifted or were cancelled.
package struct ContactTracker: ~Copyable {
    /// What holds for all slots of a frame.
    package struct FrameValues {
        let isTouchKeyDown: Bool
        let didRelease: Bool
        let pressure: Int32
        let ignoresNew: Bool

        package init(_ state: DeviceState, ignoringNew: Bool) {
            // While a pen has the touch key, that key says nothing of the fingers.
            isTouchKeyDown = state.isTouchKeyDown || state.isPenNear
            (didRelease, pressure, ignoresNew) = (state.didRelease, state.pointerPressure, ignoringNew)
        }
    }

    var frame = ContactFrame()
    var repair: (any PositionRepair)?
    /// How many touches were ignored for being far outside the axes.
    private(set) var ghosts = 0

    var onOmission: OmissionHandler?
    /// Whether fingers count as palms, as they do while `pen_priority` applies.
    var takesFingersForPalms = false

    let projection: Projection
    private let capabilities: Capabilities
    private let minPressure: Int32
    private let palmSize: Int32
    private var numbers = NumberPool()

    init(projection: Projection, filters: FilterSettings, capabilities: Capabilities) {
        self.projection = projection
        self.capabilities = capabilities
        minPressure = (capabilities.pressure == nil ? nil : filters.minPressure) ?? .min
        palmSize = filters.palmSize ?? .max
    }

    /// With `ignoringNew`, touches that appear are not contacts, since nobody saw them land.
    @inline(__always) mutating func judge(_ state: inout DeviceState, at time: Instant, ignoringNew: Bool) {
        begin(at: time)
        let values = FrameValues(state, ignoringNew: ignoringNew)
        for index in state.deviceSlots where state.slots[index].isInUse {
            judge(&state.slots[index], at: index, values)
        }
        guard capabilities.hasUnslottedTouches else { return }
        for index in 0..<DeviceState.firstDeviceSlot where state.slots[index].isInUse {
            judge(&state.slots[index], at: index, values)
        }
    }

    mutating func cancelAll(_ state: inout DeviceState, because reason: CancelReason, at time: Instant) {
        begin(at: time)
        repair?.removeAll()
        for index in state.slots.indices {
            if state.slots[index].status == .awaitingPosition {
                state.slots[index].status = leaveOut(&state.slots[index], .cancelledEarly, as: .ignored)
            }
            guard case .touching(let number) = state.slots[index].status else { continue }
            frame.cancel(number, because: reason)
            state.slots[index].status = .ignored
        }
    }

    /// Cancels the fingers that a pen on another device has just made palms.
    mutating func cancelPalms(_ state: inout DeviceState, at time: Instant) {
        begin(at: time)
        for index in state.slots.indices where isPalm(state.slots[index]) {
            guard case .touching(let number) = state.slots[index].status else { continue }
            frame.cancel(number, because: .palm)
            state.slots[index].status = .palm
        }
    }

    mutating func begin(at time: Instant) {
        // The last frame's numbers are freed only now, so that no number both lifts and lands in one frame.
        numbers.giveBack(frame.lifted.union(frame.cancelled))
        frame.begin(at: time)
    }

    @inline(__always) private mutating func judge(_ slot: inout Slot, at index: Int, _ values: FrameValues) {
        if capabilities.followsPointer && index >= DeviceState.firstDeviceSlot { return slot.ending = nil }
        if let ending = slot.ending {
            if case .touching(let number) = slot.status { end(number, in: slot, as: ending) }
            if !slot.wasJudged { onOmission?(.withinOneFrame, frame.time) }
            if slot.status == .awaitingPosition { onOmission?(.cancelledEarly, frame.time) }
            (slot.status, slot.ending, slot.omission, slot.wasJudged) = (.idle, nil, nil, false)
        }
        guard slot.isLive else { return }
        if case .touching(let number) = slot.status {
            follow(number, in: &slot, at: index, values)
        } else {
            if !slot.wasJudged { slot.since = frame.time }
            (slot.isEstimated, slot.wasJudged) = (false, true)
            slot.status = status(ofUnfollowed: &slot, at: index, values)
        }
    }

    @inline(__always) private mutating func follow(
        _ number: Int, in slot: inout Slot, at index: Int, _ values: FrameValues
    ) {
        if isPalm(slot) {
            frame.cancel(number, because: .palm)
            slot.status = .palm
        } else if !isPressing(slot, values) {
            frame.lifted.insert(number)
            slot.status = .idle
        } else {
            let position = slot.isEstimated ? repair?.position(ofSlot: index) ?? slot.position : slot.position
            let now = contact(in: slot, at: index, position, values)
            guard now != frame.contacts[number] else { return }
            frame.contacts[number] = now
            frame.moved.insert(number)
        }
    }

    /// Fills the frame with the movement that the contacts which have just landed made while they waited.
    mutating func moveRepaired() {
        let landed = frame.landed
        begin(at: frame.time)
        for number in landed {
            let contact = frame.contacts[number]
            guard let position = repair?.position(ofSlot: Int(contact.source.slot)).map(projection.point),
                position != contact.position
            else { continue }
            frame.contacts[number].position = position
            frame.moved.insert(number)
        }
    }

    package mutating func land(_ slot: inout Slot, at index: Int, _ position: DevicePoint, _ values: FrameValues)
        -> Slot.Status
    {
        if projection.isFarOutside(position) {
            if slot.status != .ghost { ghosts += 1 }
            return leaveOut(&slot, .outOfRange, as: .ghost)
        }
        guard let number = numbers.take() else { return leaveOut(&slot, .tooMany, as: .ignored) }
        frame.contacts[number] = contact(in: slot, at: index, position, values)
        frame.landed.append(number)
        return .touching(number: number)
    }

    @inline(never) private mutating func status(ofUnfollowed slot: inout Slot, at index: Int, _ values: FrameValues)
        -> Slot.Status
    {
        switch slot.status {
        case .idle, .ghost:
            if isPalm(slot) { return leaveOut(&slot, palmCause(of: slot), as: .palm) }
            guard isPressing(slot, values) else { return leaveOut(&slot, hoverCause(of: slot, values), as: .idle) }
            if values.ignoresNew { return leaveOut(&slot, .alreadyDown, as: .ignored) }
            guard let repair, !slot.hasPosition else { return land(&slot, at: index, slot.position, values) }
            guard let start = repair.add(slot, at: index, projection, time: frame.time) else {
                return .awaitingPosition
            }
            return land(&slot, at: index, start, values)
        case .awaitingPosition:
            return isPalm(slot) ? leaveOut(&slot, palmCause(of: slot), as: .palm) : .awaitingPosition
        case .ignored:
            // Suspending releases the key and keeps the slot, so a key that is merely found up is no lift.
            let isKeyUp = capabilities.needsTouchKey && !values.isTouchKeyDown
            return isPressing(slot, values) || (isKeyUp && (values.ignoresNew || !values.didRelease)) ? .ignored : .idle
        case .palm, .touching:
            return slot.status
        }
    }

    private mutating func end(_ number: Int, in slot: Slot, as ending: Slot.Ending) {
        if ending == .replaced {
            frame.cancel(number, because: .replaced)
        } else if !slot.isLive && isPalm(slot) {
            frame.cancel(number, because: .palm)
        } else {
            frame.lifted.insert(number)
        }
    }

    private func leaveOut(_ slot: inout Slot, _ cause: Omission, as status: Slot.Status) -> Slot.Status {
        if slot.omission != cause { onOmission?(cause, frame.time) }
        slot.omission = cause
        return status
    }

    private func palmCause(of slot: Slot) -> Omission {
        if slot[.toolType] == Slot.palmTool { return .palm }
        if slot[.toolType] == Slot.dialTool { return .dial }
        return takesFingersForPalms && !slot.isPen ? .besidePen : .tooLarge
    }

    private func hoverCause(of slot: Slot, _ values: FrameValues) -> Omission {
        if capabilities.hasDistance && slot[.slotDistance] > 0 { return .hoveringAtDistance }
        return capabilities.needsTouchKey && !values.isTouchKeyDown ? .hoveringWithoutKey : .tooLight
    }

    /// A dial that stands on the screen is no more a finger than a palm is.
    package func isPalm(_ slot: Slot) -> Bool {
        slot[.toolType] == Slot.palmTool || slot[.toolType] == Slot.dialTool
            || (slot[.touchMajor] >= palmSize && palmSize != .max) || (takesFingersForPalms && !slot.isPen)
    }

    package func isPressing(_ slot: Slot, _ values: FrameValues) -> Bool {
        let isHovering =
            (capabilities.hasDistance && slot[.slotDistance] > 0)
            || (capabilities.needsTouchKey && !values.isTouchKeyDown)
        return !isHovering && pressure(slot, values) >= minPressure
    }

    private func pressure(_ slot: Slot, _ values: FrameValues) -> Int32 {
        capabilities.hasSlotPressure ? slot[.slotPressure] : values.pressure
    }

    @inline(__always) private func contact(in slot: Slot, at index: Int, _ position: DevicePoint, _ values: FrameValues)
        -> Contact
    {
        let raw = Double(pressure(slot, values))
        return Contact(
            position: projection.point(position),
            pressure: capabilities.pressure.map { min(max((raw - Double($0.min)) / max($0.span - 1, 1), 0), 1) },
            tool: slot.isPen ? .pen : .finger, isLocated: slot.isLocated,
            // Nobody aims a tap on a touchpad, so there a guess is as good as a position.
            isEstimated: slot.isEstimated && !capabilities.isTouchpad,
            source: Contact.Source(slot: UInt16(truncatingIfNeeded: index), serial: slot.serial))
    }
}
